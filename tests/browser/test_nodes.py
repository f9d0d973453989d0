"""Two room nodes."""

from playwright.sync_api import expect
from stack import ROOT, Stack


def redirects(player):
    return [frame["redirect"]["websocketUrl"] for frame in player.frames if "redirect" in frame]


def test_players_follow_redirects_and_one_console_sees_both_nodes(enter, operate):
    with Stack(ROOT / "content") as stack:
        ada, bo = enter(stack, "Ada"), enter(stack, "Bo")
        with stack.another_room_node() as port:
            mina = operate(stack)
            mina[".nodes button"].filter(has_text=f":{port}").click()
            expect(mina[".rooms"]).to_contain_text("No room is open")

            # A new room opens on the emptier node, and its code leads there too.
            ada.press("KeyP")
            ada.click("Private room", row="Hide and Seek")
            code = ada[".code"].inner_text()
            bo.page.evaluate("(roomCode) => client.join({roomCode})", code)
            assert bo.page.evaluate("client.view.room.roomCode") == code
            for player in ada, bo:
                expect(player["#sheet .row"]).to_have_count(2)
                assert redirects(player) == [f"ws://127.0.0.1:{port + 3}/play"]
            expect(mina[".rooms"]).to_contain_text(code)
            expect(mina[".live-map li a"]).to_have_text(["Ada", "Bo"])

        # That node has stopped, and the waiting room has moved as a whole.
        for player in ada, bo:
            player.until(lambda player=player: len(redirects(player)) == 2)
            player.until("client.status === 'playing' && client.view.match.roster.length === 2")
            expect(player[".code"]).to_have_text(code)
        expect(mina[".nodes button"]).to_have_count(1)
        expect(mina[".rooms"]).to_contain_text(code)

        ada.click("Leave")
        expect(ada["#status"]).to_contain_text("Persimmon Village")
        with stack.another_room_node():
            # The field opens on the emptier node, so the portal redirects each way.
            ada.travel_to(2)
            ada.travel_to(1)
            assert len(redirects(ada)) == 4


START_CY = """async () => {
  const {Client, Refusal} = await import('/madang/index.js');
  async function login() {
    if (window.failLogins-- > 0) throw new Refusal('UNAVAILABLE', 'the accounts are down');
    return {playerId: 'cy', token: (window.lastToken = await briefToken())};
  }
  window.cy = await Client.start({server: location.origin, login});
}"""
AWAIT_EXPIRY = """async () => {
  const {call} = await import('/madang/index.js');
  const request = {knownVersion: cy.content.version};
  const method = 'madang.room.v1.RoomService/GetContent';
  const ask = () => call(location.origin, method, request, lastToken);
  while ((await ask().catch((why) => why)).reason !== 'TOKEN_EXPIRED') {
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
}"""


def test_an_expired_token_is_renewed_for_new_content_and_for_a_redirect(enter, tmp_path):
    npcs = tmp_path / "NpcData.json"
    npcs.write_text('{"npcs": []}')
    with Stack(ROOT / "content", tmp_path) as stack:
        ada = enter(stack, "Ada")
        page = ada.page
        page.expose_function("briefToken", lambda: stack.token("player", "cy", "--lifetime=5s"))
        page.evaluate(START_CY)

        page.evaluate(AWAIT_EXPIRY)
        npcs.write_text('{"npcs": [{"id": 1, "name": "Renamed"}]}')
        ada.until("cy.content.npcs.get(1).name === 'Renamed'")

        with stack.another_room_node():
            page.evaluate(AWAIT_EXPIRY)
            page.evaluate("window.failLogins = 1")
            page.evaluate("cy.join({mode: 'hide-and-seek', inviteOnly: true})")
            assert page.evaluate("cy.view.room.mode") == "hide-and-seek"
            assert page.evaluate("failLogins") < 0, "the join was redirected, and logged in twice"
            # It would otherwise come back for a token when the stack's keys are gone.
            page.evaluate("cy.close()")
