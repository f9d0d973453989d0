import json
import re

from playwright.sync_api import expect
from stack import ROOT, Stack

MONEY = 1000

COLOUR_AT = """(canvas, [x, y, width, height]) => {
  const cell = canvas.width / width;
  const [left, top] = [(x + 0.5) * cell, (height - y - 0.5) * cell];
  return [...canvas.getContext('2d').getImageData(left, top, 1, 1).data];
}"""


def test_nodes_rooms_and_plots_follow_a_player(sample, enter, operate):
    mina = operate(sample)
    for service in "room", "quest", "inventory":
        expect(mina[".nodes"]).to_contain_text(service)
    ada = enter(sample, "Ada of the map")
    ada.press("KeyP")
    ada.click("Private room", row="Hide and Seek")
    mina[".rooms button"].filter(has_text=ada[".code"].inner_text()).click()
    expect(mina[".live-map header"]).to_contain_text(re.compile("Jar Yard.*Warmup.*1 player"))

    ada.press("Escape")
    width, height = ada.page.evaluate("[client.map.width, client.map.height]")

    def colour():
        return mina[".live-map canvas"].evaluate(COLOUR_AT, [12, 10, width, height])

    ada.stroll_to(8, 8)
    ada.until(lambda: colour()[3] == 255)
    ground = colour()
    ada.stroll_to(12, 10)
    ada.until(lambda: colour() != ground)

    tick, traffic = mina[".plot"].all()
    expect(tick).to_contain_text(re.compile(r"Tick time0?[\d.]*[1-9][\d.]* ms.* [12]\d ticks/s"))
    ada.until(lambda: not re.search(r"\b0 frames/s", traffic.inner_text()), lambda: ada.say("hi"))

    mina[".live-map"].get_by_role("link", name=ada.name).click()
    expect(mina[".account"]).to_contain_text(ada.id)


def test_gifts_and_quests_reach_the_player_and_the_record(sample, enter, operate):
    ada, mina = enter(sample, "Ada"), operate(sample)
    mina.look_up(ada.id)
    mina.act("Give or take", itemId=MONEY, count=70, reason="ticket 1")
    expect(ada["#status .chip"]).to_have_text("70")
    expect(mina[".ledger tbody tr"].first).to_contain_text("+70 Coinsticket 1mina")

    mina.act("Give or take", way="take", itemId=MONEY, count=71, reason="too much")
    expect(mina["dialog [role=alert]"]).not_to_be_empty()
    mina["dialog [name=count]"].fill("30")
    mina.button("Apply").click()
    expect(ada["#status .chip"]).to_have_text("40")

    mina.act("Give or take", itemId=1, count=20, reason="hoes")
    expect(mina[".belongings"]).to_contain_text(re.compile(r"Bag.*Hoe.*× 19.*Mail.*Hoe"))

    mina.act("Set a quest", questId=1, state="QUEST_STATE_READY", reason="stuck mole")
    expect(ada["#tracker"]).to_contain_text("3 / 3")
    expect(mina[".quests"]).to_contain_text(re.compile("The Radish Robbers.*ready.*3 / 3"))
    expect(mina[".quests-set-by-support"]).to_contain_text("not taken → readystuck molemina")


def test_a_gift_whose_answer_was_lost_counts_once_and_the_ledger_is_paged(sample, operate):
    for number in range(20):
        gift = {"playerId": "rich", "requestId": f"{number}", "reason": f"gift {number}.", "exp": 1}
        sample.call("inventory.v1.InventoryService/Transact", gift)
    mina = operate(sample)
    mina.look_up("rich")
    mina.page.route("**/Transact", lambda route: (route.fetch(), route.abort()), times=1)
    mina.act("Give or take", itemId=MONEY, count=5, reason="sorry")
    expect(mina["dialog"]).to_contain_text("does not answer")
    # Refusals of later tries, the server's or a proxy's, say nothing of the first.
    for body, words in [
        ({"reason": "BUSY", "message": "one of many"}, "one of many"),
        ({"reason": "RATE_LIMITED", "message": "a little slower"}, "a little slower"),
        ({"error": "bad gateway"}, "status 503"),
    ]:
        mina.page.route(
            "**/Transact", lambda route, _, body=body: route.fulfill(status=503, json=body), times=1
        )
        mina.button("Apply").click()
        expect(mina["dialog"]).to_contain_text(re.compile(f"{words}.*may have gone through", re.I))
    mina.button("Apply").click()
    expect(mina["dialog"]).to_have_count(0)
    stored = sample.call("inventory.v1.InventoryService/GetInventory", {"playerId": "rich"})
    assert stored["inventory"]["money"] == "5"

    expect(mina[".ledger"]).not_to_contain_text("gift 0.")
    mina.button("Older ›").click()
    expect(mina[".ledger"]).to_contain_text("gift 0.")


def test_a_player_is_banned_let_back_given_a_new_device_and_erased(sample, enter, operate):
    ada, mina = enter(sample, "Ada"), operate(sample)
    mina.look_up(ada.id)
    mina.act("Ban", reason="speed hack")
    expect(ada["#connection"]).to_contain_text("speed hack")
    expect(mina[".account"]).to_contain_text(re.compile("banned until .*: speed hack"))
    mina.act("Unban", reason="appeal")
    expect(mina[".account"]).to_contain_text("may play")

    mina.act("Reset device", reason="lost phone")
    login = {"deviceSecret": mina[".secret"].inner_text()}
    assert sample.call("room.v1.RoomService/Login", login)["playerId"] == ada.id
    mina.button("Done").click()
    mina.act("Issue token", reason="a look")
    own = {"playerId": ada.id}
    assert sample.call(
        "inventory.v1.InventoryService/GetInventory", own, mina[".secret"].inner_text()
    )
    mina.button("Done").click()

    mina.act("Erase", id="someone else", reason="asked to")
    expect(mina["dialog"]).to_contain_text("not this player's id")
    assert sample.call("support.v1.SupportService/GetAccount", own)["account"]["exists"]
    mina["dialog [name=id]"].fill(ada.id)
    mina.button("Erase for good").click()
    expect(mina[".account .tag"]).to_have_text("erased")
    expect(mina[".support-record tbody tr"]).to_have_count(6)


def test_faults_stop_a_reload_and_a_clean_one_reaches_the_open_game(tmp_path, enter, operate):
    def write(**files):
        for name, data in files.items():
            (tmp_path / f"{name}.json").write_text(json.dumps(data))

    with Stack(ROOT / "content", tmp_path) as stack, stack.unwatched():
        ada, mina = enter(stack, "Ada"), operate(stack)
        mina.go_to("Content")
        expect(mina[".verdict"]).to_have_text("Every node runs what its files hold.")
        expect(mina[".quest"]).to_have_count(ada.page.evaluate("client.content.quests.size"))
        mina[".quest"].filter(has_text="#2 ").click()
        expect(mina[".about"]).to_contain_text("AfterThe Radish Robbers")

        write(NpcData={"npcs": [{"id": 1, "npcQuestLists": [999]}]})
        mina.act("Reload")
        expect(mina["dialog [role=alert]"]).to_contain_text("Nothing was reloaded")
        mina.button("Cancel").click()
        expect(mina[".faults"]).to_contain_text(re.compile(r"error .*NpcData.json:1.*999"))

        write(
            NpcData={"npcs": [{"id": 1, "name": "Granny Anew"}]},
            QuestData={"quests": [{"id": 91, "title": "<b>Orphan</b>", "goals": [{"npcId": 1}]}]},
        )
        mina.button("Check again").click()
        expect(mina[".verdict"]).to_contain_text("ready for a reload")
        mina.act("Reload")
        expect(mina["dialog"]).to_contain_text("Every node now runs")
        expect(mina[".quest.stuck b"]).to_have_text("<b>Orphan</b>")
        ada.walk_to("NPC", 1)
        expect(ada["#prompt"]).to_contain_text("Granny Anew")
        assert not any("goodbye" in frame for frame in ada.frames)


def test_the_graph_is_laid_out_in_order_with_no_overlap(sample, operate):
    in_circle, *breaches = operate(sample).page.evaluate("""async () => {
      const {layOut} = await import('/console/content/layout.js');
      const {chance} = await import('/game/art/pen.js');
      const games = Array.from({length: 200}, (_, seed) => Array.from({length: 30}, (_, id) => {
        const earlier = [0, 1].filter((n) => id > 0 && chance(seed, id, n) < 0.5)
          .map((n) => 29 - Math.floor(chance(seed, id, n, 'which') * id));
        return {questId: 29 - id, prerequisites: earlier.length ? earlier : undefined};
      }).reverse());
      games.push(Array.from({length: 20000}, (_, id) =>
        ({questId: id, prerequisites: id ? [id - 1] : undefined})));
      const circle = layOut([1, 2, 3].map((id) => ({questId: id, prerequisites: [id % 3 + 1]})));
      return [circle.spots.size, ...games.flatMap((quests, seed) => {
        const {spots} = layOut(quests);
        const apart = new Set([...spots.values()].map(({column, row}) => `${column} ${row}`));
        const ordered = quests.every(({questId, prerequisites = []}) =>
          prerequisites.every((id) => spots.get(id).column < spots.get(questId).column));
        return apart.size === spots.size && ordered ? [] : [`seed ${seed}`];
      })];
    }""")
    assert in_circle == 3
    assert breaches == []
