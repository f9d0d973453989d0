"""A stack of the sample game, and what the engines' tests do to it."""

import contextlib
import http.client
import json
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

from stack import MADANG, ROOT, Stack, free_ports


def knows_a_peer(metrics_port):
    with contextlib.suppress(OSError):
        connection = http.client.HTTPConnection("127.0.0.1", metrics_port, timeout=5)
        connection.request("GET", "/metrics")
        return b"\nmadang_room_peers 1" in connection.getresponse().read()
    return False


class Stagehand:
    def __init__(self, stack, overlay):
        self.stack = stack
        self.overlay = overlay
        self.node = None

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
        data = Path(self.stack.data)
        record = dict(map(shlex.split, (data / "stack.txt").read_text().splitlines()))
        first, port = int(record["port"]), free_ports()
        flags = [
            f"--port={port}",
            f"--metrics-port={port + 1}",
            f"--database={record['database']}",
            f"--redis=unix:{data}/redis/redis.sock",
            f"--keys={data}/keys",
            f"--content={ROOT / 'content'}",
            f"--content={self.overlay}",
            f"--quest-address=127.0.0.1:{first + 1}",
            f"--inventory-address=127.0.0.1:{first + 2}",
        ]
        self.node = subprocess.Popen([MADANG, "serve", "room", *flags])
        while not knows_a_peer(port + 1):
            assert self.node.poll() is None, "the second node ended"
            time.sleep(0.05)
        return f"http://127.0.0.1:{port + 3}"

    def stop_node(self):
        if self.node:
            self.node.terminate()
            self.node.wait()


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
