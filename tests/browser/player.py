"""People at a browser. A player acts by keyboard, and the page's `client` helps to find the way."""

import json
import time

from playwright.sync_api import expect

PATIENCE_SECONDS = 60
expect.set_options(timeout=PATIENCE_SECONDS * 1000)

NEXT_STEP = """([kind, id, reach]) => {
  const targets = kind === 'PORTAL'
    ? (client.map.data.portals ?? []).filter(({toMap}) => toMap === id)
        .map(({x = 0, y = 0}) => ({x, y}))
    : client.view.ofKind(`ENTITY_KIND_${kind}`)
        .filter((each) => each.contentId === id && each !== client.view.me);
  const steps = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
  const taken = (cell) => client.view.others().some((other) => steps(other, cell) === 0);
  const arrived = (cell) => targets.some((target) => steps(target, cell) <= reach);
  const path = client.map.findPath(client.walker.position, arrived, taken);
  return path && (path[0] ?? 'THERE');
}"""

# Notices are shown only for a moment, which a slow machine could miss.
RECORD_NOTICES = """() => {
  window.told = [];
  const record = (changes) =>
    told.push(...changes.flatMap((change) => [...change.addedNodes]).map((n) => n.textContent));
  new MutationObserver(record).observe(document.getElementById('notices'), {childList: true});
}"""


class Person:
    """Someone at a page, whose script errors are noted."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self.note_policy_breach)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


class Operator(Person):
    """Someone at the console."""

    def __init__(self, page, url):
        super().__init__(page)
        self.response = page.goto(f"{url}/console")

    def sign_in(self, token):
        self.page.get_by_label("Service token").fill(token)
        self.button("Open").click()

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def go_to(self, page):
        self["#bar"].get_by_role("link", name=page).click()

    def look_up(self, player_id):
        self.go_to("Players")
        expect(self.page.get_by_label("Player id")).to_be_empty()
        self.page.get_by_label("Player id").fill(player_id)
        self.button("Look up").click()
        expect(self[".account"]).to_contain_text(player_id)

    def act(self, action, **values):
        """Opens an action's form, fills it by the fields' names, and sends it."""
        self.button(action).click()
        for name, value in values.items():
            self[f"dialog [name={name}]"].evaluate("(field, value) => field.value = value", value)
        self["dialog [type=submit]"].click()


class Player(Person):
    def __init__(self, page, url, name):
        super().__init__(page)
        self.name = name
        self.frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", self.note_frame))
        self.response = page.goto(url)
        page.get_by_label("What shall we call you?").fill(name)
        self.press("Enter")
        expect(self["#status"]).to_contain_text(name)
        page.evaluate(RECORD_NOTICES)
        self.id = page.evaluate("client.playerId")

    def note_frame(self, text):
        self.frames.append(json.loads(text))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def click(self, label, row=None):
        within = self[".row"].filter(has_text=row) if row else self.page
        within.get_by_role("button", name=label, exact=True).first.click()

    def until(self, condition, meanwhile=lambda: None):
        """Waits for a JavaScript expression or a function to be true."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (condition() if callable(condition) else self.page.evaluate(condition)):
            assert time.monotonic() < deadline, f"{self.name} waited in vain for {condition}"
            meanwhile()
            self.page.wait_for_timeout(40)

    def step_toward(self, kind, content_id, reach=1):
        """Whether the player is within `reach` of such an entity; if not, takes a step."""
        step = self.page.evaluate(NEXT_STEP, [kind, content_id, reach])
        if step and step != "THERE":
            self.press("Arrow" + step.removeprefix("DIRECTION_").title())
        return step == "THERE"

    def walk_to(self, kind, content_id):
        self.until(lambda: self.step_toward(kind, content_id) and self.has_stopped())

    def stroll_to(self, x, y):
        """As after a click on that cell."""
        there = f"(({{x, y}}) => x === {x} && y === {y})"
        self.until(
            f"{there}(client.view.me)", lambda: self.page.evaluate(f"client.walker.walkTo({there})")
        )

    def has_stopped(self):
        return self.page.evaluate(
            "['x', 'y'].every((axis) => client.walker.position[axis] === client.view.me[axis])"
        )

    def travel_to(self, map_id):
        self.until(
            f"client.view.room.mapId === {map_id}", lambda: self.step_toward("PORTAL", map_id, 0)
        )

    def talk_to(self, npc_id):
        self.walk_to("NPC", npc_id)
        self.press("Space")
        expect(self["#dialogue"]).to_be_visible()

    def read(self, words):
        """Lets the NPC finish a page, which must hold `words`."""
        expect(self["#dialogue-text"]).to_contain_text(words)
        expect(self["#dialogue-choices button"].first).to_be_visible()

    def say(self, text):
        self.press("Enter")
        self.page.keyboard.insert_text(text)
        self.press("Enter")

    def was_told(self, words):
        return any(words in notice for notice in self.page.evaluate("told"))

    def mark_over(self, npc_id):
        return self.page.evaluate(
            f"import('/madang/index.js').then((madang) => madang.markOf(client, {npc_id}))"
        )
