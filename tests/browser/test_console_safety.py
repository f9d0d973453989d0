import http.server
import json
import threading

import pytest
from player import Operator, Person
from playwright.sync_api import expect
from stack import ROOT, Stack

MARKUP = "<img src=x onerror=alert(1)><color=red>x</color>"
FETCH = """([url, token, request]) => fetch(url, {
  method: 'POST', headers: {Authorization: `Bearer ${token}`}, body: JSON.stringify(request),
}).then((response) => response.json(), () => 'blocked')"""


@pytest.fixture
def elsewhere():
    """The origin of a page that is not Madang's."""

    class Blank(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Blank) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_nothing_is_shown_without_a_service_token(sample, visit):
    stranger = visit(Operator, sample.url)
    statuses = []
    stranger.page.on("response", lambda got: "/v1/" in got.url and statuses.append(got.status))
    stranger.page.evaluate("location.hash = 'players=ada'")
    stranger.sign_in("")
    for token, words in {
        "not a token 토큰": "not a token",
        sample.token("service")[:-8] + "A" * 8: "sign",
        sample.token("player", "ada"): "service token",
    }.items():
        stranger.sign_in(token)
        expect(stranger["#sign-in-problem"]).to_contain_text(words)
        expect(stranger["#page"]).to_be_empty()
    assert statuses == [401, 403]
    policy = stranger.response.headers["content-security-policy"]
    assert "script-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy


def test_the_token_is_in_no_address_or_storage_and_a_reload_forgets_it(sample, visit):
    token = sample.token("service")
    mina = visit(Operator, sample.url)
    addresses = []
    mina.page.on("request", lambda request: addresses.append(request.url))
    mina.sign_in(token)
    mina.look_up("ada")
    kept = mina.page.evaluate("[location.href, {...sessionStorage}, token.value]")
    everything = [addresses, kept, mina.page.context.storage_state(), mina.page.content()]
    assert token.split(".")[2] not in json.dumps(everything)
    mina.page.reload()
    expect(mina["#sign-in"]).to_be_visible()
    expect(mina["#page"]).to_be_empty()


def test_a_token_that_expires_closes_the_console(sample, visit):
    mina = visit(Operator, sample.url)
    mina.sign_in(sample.token("service", "--lifetime=6s"))
    expect(mina[".nodes"]).to_contain_text("room")
    expect(mina["#sign-in-problem"]).to_contain_text("expired")
    expect(mina["#page"]).to_be_empty()


def test_a_read_only_token_looks_and_changes_nothing(sample, operate):
    viewer = operate(sample, sample.token("service", "viewer", "--read-only"))
    expect(viewer["#operator"]).to_have_text("viewerread-only")
    viewer.go_to("Content")
    expect(viewer[".verdict"]).to_be_visible()
    expect(viewer.button("Reload")).to_be_disabled()
    viewer.look_up("bo")
    for action in "Ban", "Issue token", "Erase", "Give or take", "Set a quest":
        expect(viewer.button(action)).to_be_disabled()

    # The grey button is a courtesy: the server is the guard.
    viewer.button("Ban").evaluate("(button) => button.disabled = false")
    viewer.act("Ban", reason="no right to")
    expect(viewer["dialog [role=alert]"]).to_contain_text("read")
    account = sample.call("support.v1.SupportService/GetAccount", {"playerId": "bo"})["account"]
    assert "ban" not in account


def test_another_origin_is_refused_unless_it_is_listed(sample, visit, elsewhere, monkeypatch):
    page = visit(Person).page
    page.goto(elsewhere)

    def ban_from_there(stack):
        url = f"{stack.url}/v1/madang.support.v1.SupportService/BanPlayer"
        return page.evaluate(
            FETCH, [url, stack.token("service"), {"playerId": "cy", "reason": "x"}]
        )

    assert ban_from_there(sample) == "blocked"
    account = sample.call("support.v1.SupportService/GetAccount", {"playerId": "cy"})["account"]
    assert "ban" not in account

    monkeypatch.setenv("MADANG_ORIGINS", elsewhere)
    with Stack(ROOT / "content") as listing:
        assert ban_from_there(listing)["account"]["ban"]["reason"] == "x"


def test_markup_in_names_and_reasons_stays_text(sample, enter, operate):
    ada, mina = enter(sample, "<i>Eve</i>"), operate(sample)
    mina[".rooms button"].filter(has_text="Persimmon Village").click()
    mina[".live-map"].get_by_role("link", name=ada.name).click()
    expect(mina[".account h2"]).to_have_text(ada.name)
    mina.act("Give or take", reason=MARKUP)
    expect(mina[".ledger"]).to_contain_text(MARKUP)
    mina.act("Ban", reason=MARKUP)
    for place in mina[".account"], mina[".support-record"], ada["#connection"]:
        expect(place).to_contain_text(MARKUP)
    expect(mina["#page :is(img, i)"]).to_have_count(0)

    mina.look_up("<b>&=#%/한")
    expect(mina[".account h2"]).to_have_text("<b>&=#%/한")
