"""web_page.py URL PLAYERS WARM_UP SECONDS: the browser of `bench/run web`, and its figures."""

import shutil
import statistics
import sys

from playwright.sync_api import sync_playwright  # type: ignore[import]

WATCH = """(seconds) => new Promise((done) => {
  const seen = {times: [], steps: 0};
  client.on('frame', ({steps = []}) => (seen.steps += steps.length));
  requestAnimationFrame(function note(time) {
    seen.times.push(time);
    if (time - seen.times[0] < seconds * 1000) requestAnimationFrame(note);
    else done(seen);
  });
})"""


def main(url: str, players: str, warm_up: str, seconds: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        errors: list[str] = []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(url)
        page.get_by_label("What shall we call you?").fill("Watcher")
        page.keyboard.press("Enter")
        page.locator("#status").wait_for(state="visible")
        page.wait_for_timeout(float(warm_up) * 1000)

        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable")

        def busy_ms() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return float(
                next(1000 * each["value"] for each in metrics if each["name"] == "TaskDuration")
            )

        before = busy_ms()
        seen = page.evaluate(WATCH, float(seconds))
        busy = busy_ms() - before
        in_view = page.evaluate("client.view.entities.size")

    assert not errors, errors
    assert in_view == int(players), f"the page sees {in_view} players, not {players}"
    assert seen["steps"] > 0, "the page saw nobody walk"
    gaps = [later - time for time, later in zip(seen["times"], seen["times"][1:], strict=False)]
    print("frame_ms", busy / len(gaps))
    print("frames_per_s", 1000 / statistics.mean(gaps))
    print("gap_p99_ms", statistics.quantiles(gaps, n=100, method="inclusive")[98])


main(*sys.argv[1:])
