import json

from playwright.sync_api import expect

FIDGET_WHEN_HIDDEN = """client.on('frame', ({match}) => {
  if (match?.phase !== 'Scouting' || client.view.me.role !== 'Hider') return;
  client.send({chat: 'psst'});
  client.walker.walkTo(({x}) => x === 1);
})"""
HOLD_BACK_NEXT_INPUT = """() => {
  const {send} = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    WebSocket.prototype.send = send;
    window.letGo = () => this.send(text);
  };
}"""


def gather(stack, enter):
    """Two friends in a room of hide-and-seek."""
    ada, bo = enter(stack, "Ada"), enter(stack, "Bo")
    ada.press("KeyP")
    ada.click("Private room", row="Hide and Seek")
    bo.press("KeyP")
    bo.page.get_by_label("Room code").fill(ada[".code"].inner_text().lower())
    bo.press("Enter")
    for player in ada, bo:
        expect(player["#sheet .row"]).to_have_count(2)
    return ada, bo


def frames_during(player, phase):
    """Those from the frame that announces the phase until the one that announces another."""
    current = None
    for frame in player.frames:
        current = frame.get("match", {}).get("phase", current)
        if current == phase:
            yield frame


def test_the_tagger_is_sent_nothing_of_the_hider_until_the_hunt(sample, enter):
    players = gather(sample, enter)
    for player in players:
        player.page.evaluate(FIDGET_WHEN_HIDDEN)
        player.click("Ready")
    for player in players:
        player.until("['Tagger', 'Hider'].includes(client.view.me.role)")
    hider, tagger = sorted(players, key=lambda player: player["#match .role"].inner_text())
    expect(tagger["#match .phase"]).to_have_text("In Game")

    hidden = list(frames_during(hider, "Scouting"))
    assert "psst" in json.dumps(hidden)
    assert any("steps" in frame for frame in hidden)
    first, *rest = frames_during(tagger, "Scouting")
    assert first["left"]
    # The Tagger stood still, so nothing at all was its business.
    assert rest == []
    assert hider.name not in json.dumps({**first, "match": None})

    hider.stroll_to(12, 10)
    tagger.until(
        "client.view.match.winningRole",
        lambda: tagger.step_toward("PLAYER", 0) and tagger.press("Space"),
    )
    expect(tagger["#result"]).to_contain_text("You win!")
    expect(hider["#result"]).to_contain_text("Round overTagger takes the round")
    expect(tagger["#status .chip"]).to_have_text("30")


def test_of_two_who_grab_a_prop_one_holds_it_and_the_other_is_told(sample, enter):
    players = gather(sample, enter)
    for player, column in zip(players, (8, 10), strict=True):
        player.press("Escape")
        player.stroll_to(column, 8)
        expect(player["#prompt"]).to_contain_text("Grab Kimchi Jar")
    # Each grab is held back until both are made, as a slow network would do.
    for player in players:
        player.page.evaluate(HOLD_BACK_NEXT_INPUT)
        player.press("Space")
    for player in players:
        player.page.evaluate("letGo()")

    def refusals():
        return [player.was_told("holds") for player in players]

    players[0].until(lambda: sum(refusals()) == 1)
    winner, loser = players if refusals()[1] else reversed(players)
    assert "PROP_TAKEN" in json.dumps(loser.frames)
    expect(winner["#prompt"]).to_contain_text("Put down")
    loser.until(
        "client.view.ofKind('ENTITY_KIND_PROP')"
        f".some(({{owner}}) => client.view.entities.get(owner)?.name === '{winner.name}')"
    )
    winner.press("KeyG")
    expect(loser["#prompt"]).to_contain_text("Grab Kimchi Jar")


def test_one_person_plays_with_bots_who_leave_with_them(sample, enter):
    ada = enter(sample, "Ada")
    sockets = []
    ada.page.on("websocket", lambda socket: sockets.append(socket))
    ada.press("KeyP")
    ada.click("Private room", row="Infection")
    ada.click("Fill with bots")
    expect(ada["#sheet .row .ready"]).to_have_count(4)
    ada.click("Ready")
    expect(ada["#sheet"]).to_be_hidden()
    ada.until(lambda: any("steps" in frame for frame in ada.frames[-20:]))

    ada.press("KeyP")
    ada.click("Leave")
    expect(ada["#status"]).to_contain_text("Persimmon Village")
    ada.until(lambda: all(socket.is_closed() for socket in sockets[:4]))
