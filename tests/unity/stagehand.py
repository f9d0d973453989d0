"""A stack of the sample game, and what the engines' tests do to it."""

import contextlib
import json
import tempfile
from pathlib import Path

from stack import ROOT, Stack


class Stagehand:
    def __init__(self, stack, overlay):
        self.stack = stack
        self.overlay = overlay
        self.second_node = contextlib.ExitStack()

    def token(self):
        return self.stack.token("service")

    def brief_token(self, player_id):
        return self.stack.token("player", player_id, "--lifetime=1s")

    def crash_room(self):
        self.stack.crash_room()

    def rename_granny(self, name):
        (self.overlay / "NpcData.json").write_text(json.dumps({"npcs": [{"id": 1, "name": name}]}))
        self.stack.call("operations.v1.OperationsService/ReloadContent", {})

    def add_node(self):
        port = self.second_node.enter_context(self.stack.another_room_node())
        return f"http://127.0.0.1:{port + 3}"

    def stop_node(self):
        self.second_node.close()


@contextlib.contextmanager
def open_stage():
    with tempfile.TemporaryDirectory() as overlay:
        Path(overlay, "NpcData.json").write_text('{"npcs": []}')
        with Stack(ROOT / "content", overlay) as stack:
            stagehand = Stagehand(stack, Path(overlay))
            try:
                yield stagehand
            finally:
                stagehand.stop_node()
