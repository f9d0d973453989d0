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
