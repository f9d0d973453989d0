"""Real clients play through Caddy, and follow redirects to the nodes' public names."""

import contextlib
import json
import os
import shutil
import subprocess

import pytest
from door import AUTHORITY, FRONT, NODES, ROOM, ROOT, grpcurl, log_in
from player import Player
from playwright.sync_api import Error, expect, sync_playwright

GRANNY = 1


@pytest.fixture
def open_page(tmp_path):
    """Starts a Chromium whose store of authorities holds those given."""
    with sync_playwright() as playwright:

        def open_page(*authorities):
            store = tmp_path / ".pki/nssdb"
            store.mkdir(parents=True)
            for file in authorities:
                trust = ["-A", "-n", file, "-t", "C,,", "-i", file]
                subprocess.run(["certutil", "-d", f"sql:{store}", *trust], check=True)
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"),
                args=["--no-proxy-server"],
                env={**os.environ, "HOME": str(tmp_path)},
            )
            return browser.new_page(viewport={"width": 800, "height": 560})

        yield open_page


class Stream:
    """A Play stream, by grpcurl."""

    def __init__(self, process):
        self.process = process

    def send(self, **frame):
        print(json.dumps(frame), file=self.process.stdin, flush=True)

    def until(self, wanted):
        text = ""
        for line in self.process.stdout:
            text += line
            if line.startswith("}"):
                frame, text = json.loads(text), ""
                if wanted(frame):
                    return frame
        pytest.fail("the stream ended")

    def join(self, room):
        """The frame with the answer, or else with a redirect."""
        self.send(seq=1, join={"room": room})
        return self.until(lambda frame: "replies" in frame or "redirect" in frame)


@contextlib.contextmanager
def play(address, token):
    command = grpcurl(address, f"{ROOM}/Play", token)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield Stream(process)
        finally:
            process.terminate()


def test_chromium_refuses_the_door_without_caddys_authority(open_page):
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        open_page().goto(f"https://{FRONT}/")


def test_a_grpc_client_is_redirected_to_a_friends_room_and_plays_there():
    host, guest = log_in()["token"], log_in()["token"]
    request = json.dumps({"mode": "hide-and-seek", "inviteOnly": True})
    seat = json.loads(
        subprocess.check_output(grpcurl(FRONT, f"{ROOM}/JoinRoom", host), input=request, text=True)
    )
    hosting = seat["grpcAddress"]
    [other] = set(NODES) - {hosting}
    room = {"roomCode": seat["room"]["roomCode"]}

    with play(other, guest) as stream:
        redirect = stream.join(room)["redirect"]
    assert (redirect["grpcAddress"], redirect["websocketUrl"]) == (hosting, f"wss://{hosting}/play")

    with play(hosting, host) as hosts, play(hosting, guest) as guests:
        assert "snapshot" in hosts.join(room)
        assert "snapshot" in guests.join(redirect["room"])
        guests.send(seq=2, chat="over TLS")
        hosts.until(lambda frame: "over TLS" in json.dumps(frame.get("events", [])))


def test_chromium_plays_on_through_a_rolling_restart(open_page):
    page = open_page(AUTHORITY)
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    ada = Player(page, f"https://{FRONT}/", "Ada")
    assert ada.response.security_details()["issuer"].startswith("Caddy Local Authority")
    ada.talk_to(GRANNY)
    for words in "my radishes are leaving", "A firm word", "Good child":
        ada.read(words)
        ada.press("Space")
    expect(ada["#tracker"]).to_contain_text("0 / 3")
    # door-test has changed this title in the mounted folder.
    expect(ada["#tracker"]).to_contain_text("The Turnip Thieves")

    reader = [ROOT / "tests/support/doc-commands", "operations", "Roll"]
    roll = subprocess.check_output(reader, text=True)
    subprocess.run(
        ["bash", "-ec", roll.replace("docker compose", os.environ["COMPOSE"])], check=True
    )

    ada.talk_to(GRANNY)
    ada.read("I can still hear chewing")
    # Wherever she began, the second node was the last to go.
    sent_to = [frame["redirect"]["websocketUrl"] for frame in ada.frames if "redirect" in frame]
    assert sent_to[-1:] == sockets[-1:] == [f"wss://{NODES[0]}/play"]
    assert all(url.startswith("wss://") for url in sockets)
    assert ada.errors == []
