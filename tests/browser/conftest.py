import json
import shutil

import pytest
from player import Operator, Player
from playwright.sync_api import expect, sync_playwright
from stack import ROOT, Stack


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample game, with shorter rounds, a smith who speaks in markup, and a timed quest."""
    overlay = tmp_path_factory.mktemp("overlay")
    modes = json.loads((ROOT / "content/ModeData.json").read_text())
    for mode in modes["modes"]:
        for phase in mode["phases"]:
            phase["seconds"] = {"Warmup": 600, "Scouting": 4}.get(phase["name"], phase["seconds"])
    smith = {
        "id": 2,
        "name": "<u>Bawi</u>",
        "questNonString": "<img src=x onerror=alert(1)> <color=#0000ff><b>Hm</b></color>.",
    }
    runner = {"id": 90, "npcQuestLists": [90]}
    race = {
        "id": 90,
        "timeLimitSeconds": 1800,
        "goals": [{"npcId": 90}],
        "reward": {"choices": [{"itemId": 100}, {"itemId": 101}]},
    }
    village = {"id": 1, "npcs": [{"npcId": 90, "x": 5, "y": 6}]}
    for name, data in {
        "ModeData": modes,
        "NpcData": {"npcs": [smith, runner]},
        "QuestData": {"quests": [race]},
        "WorldData": {"maps": [village]},
    }.items():
        (overlay / f"{name}.json").write_text(json.dumps(data))
    with Stack(ROOT / "content", overlay) as stack:
        yield stack


@pytest.fixture
def visit(browser):
    """Gives a person a browser of their own. A script error in any of them fails the test."""
    people = []

    def visit(kind, *arguments, **device):
        context = browser.new_context(**{"viewport": {"width": 800, "height": 560}, **device})
        people.append(kind(context.new_page(), *arguments))
        return people[-1]

    yield visit
    for context in browser.contexts:
        context.close()
    assert [error for person in people for error in person.errors] == []


@pytest.fixture
def enter(visit):
    """Makes a new player."""
    return lambda stack, name, **device: visit(Player, stack.url, name, **device)


@pytest.fixture
def operate(visit):
    """Opens the console, by default with a service token in Mina's name."""

    def operate(stack, token=None):
        operator = visit(Operator, stack.url)
        operator.sign_in(token or stack.token("service", "mina"))
        expect(operator["#bar"]).to_be_visible()
        return operator

    return operate
