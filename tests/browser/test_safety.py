import json
from urllib.error import HTTPError

import pytest
from playwright.sync_api import expect

GET_CONTENT = "room.v1.RoomService/GetContent"


def test_markup_in_names_chat_and_content_stays_text(sample, enter):
    ada = enter(sample, "<i>Ada</i>")
    chat = "<script>alert(1)</script><color=red>hi</color>"
    ada.say(chat)
    expect(ada["#chat-log li"]).to_have_text(f"<i>Ada</i> {chat}")
    expect(ada["#chat-log li *"]).to_have_count(1)

    ada.talk_to(2)
    ada.read("<img src=x onerror=alert(1)> <b>Hm</b>.")
    expect(ada["#dialogue-speaker"]).to_have_text("<u>Bawi</u>")
    expect(ada["#dialogue-text [style]"]).to_have_text("<b>Hm</b>")
    expect(ada["#dialogue-text [style]"]).to_have_css("color", "rgb(0, 0, 255)")
    expect(ada["body :is(img, script, u)"]).to_have_count(0)

    tangle = "</color><COLOR='Red'>a<color=#0f0>b</color>c<color=url(x)>"
    assert ada.page.evaluate(
        "async (text) => (await import('/madang/index.js')).colorRuns(text)", tangle
    ) == [
        {"text": "</color>", "color": None},
        {"text": "a", "color": "red"},
        {"text": "b", "color": "#0f0"},
        {"text": "c<color=url(x)>", "color": "red"},
    ]


def test_the_page_runs_only_its_own_scripts(sample, enter):
    ada = enter(sample, "Ada")
    policy = ada.response.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy
    with pytest.raises(Exception, match="TrustedHTML"):
        ada.page.evaluate("document.body.innerHTML = '<b>'")


def test_content_needs_a_token_has_no_spoilers_and_is_sent_once(sample):
    with pytest.raises(HTTPError, match="401"):
        sample.call(GET_CONTENT, {}, token="forged")
    content = sample.call(GET_CONTENT, {}, sample.token("player", "ada"))
    assert content["data"]["monsters"][0]["name"].startswith("Mole")
    for spoiler in "probability", "spawns", "maxHp", "clearLine":
        assert spoiler not in json.dumps(content)
    version = content["version"]
    assert sample.call(GET_CONTENT, {"knownVersion": version}) == {"version": version}
