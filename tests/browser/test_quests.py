import json
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from stack import ROOT, Stack

GRANNY, MOLE, VILLAGE, FIELD = 1, 1, 1, 2


def test_a_quest_is_finished_by_keyboard_and_stays_finished(sample, enter):
    ada = enter(sample, "Ada")
    assert ada.mark_over(GRANNY) == "available"
    ada.talk_to(GRANNY)
    ada.read("my radishes are leaving")
    ada.press("Space")
    ada.read("A firm word")
    ada.press("Space")
    ada.read("Good child")
    ada.press("Space")
    expect(ada["#tracker"]).to_contain_text("0 / 3")
    assert ada.mark_over(GRANNY) == "waiting"

    ada.talk_to(GRANNY)
    ada.read("I can still hear chewing")
    ada.press("Escape")

    ada.travel_to(FIELD)
    ada.until(
        lambda: "3 / 3" in ada["#tracker"].inner_text(),
        lambda: ada.step_toward("MONSTER", MOLE) and ada.press("Digit1"),
    )
    ada.travel_to(VILLAGE)
    assert ada.mark_over(GRANNY) == "ready"
    ada.talk_to(GRANNY)
    ada.until(lambda: ada.was_told("Quest completeThe Radish Robbers"))
    ada.read("Take my old hoe")

    ada.page.reload()
    expect(ada["#status"]).to_contain_text("Lv 2")
    ada.press("KeyQ", "ArrowRight", "ArrowRight", "Space")
    expect(ada[".tab[aria-pressed=true]"]).to_have_text("Finished (1)")
    expect(ada["#sheet article"]).to_contain_text("The Radish Robbers")
    expect(ada["#sheet .goals"]).to_contain_text("3 / 3")


def test_a_refused_quest_gets_its_reply_and_is_not_taken(sample, enter):
    ada = enter(sample, "Ada")
    ada.talk_to(GRANNY)
    ada.read("my radishes are leaving")
    ada.press("Space")
    ada.read("A firm word")
    ada.press("ArrowRight", "Space")
    ada.read("We call that water")
    assert (
        sample.call("quest.v1.QuestService/ListQuests", {"playerId": ada.id}).get("quests") is None
    )


def test_a_timed_quest_counts_down_and_pays_the_chosen_reward(sample, enter):
    ada = enter(sample, "Ada")
    ada.talk_to(90)
    expect(ada["#dialogue"]).to_contain_text("Time limit: 30:00")
    ada.press("Space")
    expect(ada["#tracker"]).to_contain_text(re.compile(r"29:\d\d left"))
    ada.talk_to(90)
    ada.read("Choose your reward")
    ada.press("ArrowRight", "Space")
    ada.until(lambda: ada.was_told("Got Quilted Vest"))


def test_a_real_set_speaks_korean_in_colour(enter):
    shared = Path(os.environ.get("MADANG_TEST_DATA", ROOT.parent / "shared/data"))
    kim = shared / "course/Kim-minseok123+RPG"
    if not kim.exists():
        pytest.skip(f"{kim} is absent")
    quest = json.loads((kim / "QuestData.json").read_text("utf-8-sig"))["battles"][0]
    first, second = quest["questDescription"][:2]
    before, rest = second.split("<color=red>")
    red, after = rest.split("</color>")

    with Stack(kim, ROOT / "tests/data/kim-overlay") as stack:
        minsu = enter(stack, "민수")
        minsu.talk_to(3)
        minsu.read(first)
        minsu.press("Space")
        minsu.read(before + red + after)
        coloured = minsu["#dialogue-text [style]"]
        expect(coloured).to_have_text(red)
        expect(coloured).to_have_css("color", "rgb(198, 47, 34)")
