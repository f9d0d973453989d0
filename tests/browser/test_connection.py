from playwright.sync_api import expect
from stack import ROOT


def test_play_goes_on_after_the_room_service_is_killed(sample, enter):
    ada = enter(sample, "Ada")
    accept = {"playerId": ada.id, "npcId": 1, "questId": 1}
    sample.call("quest.v1.QuestService/AcceptQuest", accept)
    expect(ada["#tracker"]).to_contain_text("0 / 3")

    sample.crash_room()
    ada.until(lambda: sum("snapshot" in frame for frame in ada.frames) == 2)
    expect(ada["#connection"]).to_be_hidden()
    expect(ada["#tracker"]).to_contain_text("0 / 3")
    ada.talk_to(1)
    ada.read("I can still hear chewing")


def test_a_second_tab_takes_over_and_the_first_does_not_fight_back(sample, enter):
    ada = enter(sample, "Ada")
    second = ada.page.context.new_page()
    second.goto(sample.url)
    expect(ada["#connection"]).to_contain_text("You are playing in another tab")
    assert ada.page.evaluate("client.status") == "closed"
    expect(second.locator("#status")).to_contain_text("Ada")


def test_a_step_is_predicted_before_the_server_answers(sample, enter):
    ada = enter(sample, "Ada")
    server, predicted = ada.page.evaluate("""() => {
      const {walker, view} = client;
      walker.walkTo(({y}) => y === 1);
      walker.stop();
      return [view.me, walker.position].map(({x, y}) => [x, y]);
    }""")
    assert abs(server[0] - predicted[0]) + abs(server[1] - predicted[1]) == 1
    ada.until(f"client.view.me.x === {predicted[0]} && client.view.me.y === {predicted[1]}")
    assert ada.has_stopped()


def test_a_phone_walks_by_the_pad(sample, enter):
    ada = enter(
        sample, "Ada", viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True
    )
    before = ada.page.evaluate("client.view.me.y")
    ada.until(
        f"client.view.me.y < {before}",
        lambda: ada["#pad"].tap(position={"x": 66, "y": 120}),
    )


def test_the_manuals_example_talks_to_an_npc(sample, enter):
    example = (ROOT / "docs/web.md").read_text().split("```js\n")[1].split("```")[0]
    page = enter(sample, "Bo").page
    page.route(
        "**/example.js", lambda route: route.fulfill(body=example, content_type="text/javascript")
    )
    with page.expect_console_message(lambda message: message.type == "log") as logged:
        page.evaluate("import('/example.js')")
    assert logged.value.text == "Granny Sunja"


def test_a_walk_onto_a_portal_ends_on_the_other_side(sample, enter):
    ada = enter(sample, "Ada")
    ada.page.evaluate("""() => {
      window.askedOn = new Set();
      client.walker.walkTo((cell) => askedOn.add(client.map) && client.map.hasPortal(cell));
    }""")
    ada.until("client.view.room.mapId === 2")
    ada.say("Here.")
    expect(ada["#chat-log"]).to_contain_text("Here.")
    assert ada.page.evaluate("askedOn.size") == 1
