"""A `madang dev` of a test's own."""

import contextlib
import json
import os
import random
import signal
import socket
import subprocess
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MADANG = os.environ.get("MADANG", ROOT / "build/bin/madang")


def free_ports():
    """The first of four, below the range from which the kernel hands them out."""
    while True:
        first = random.randrange(20000, 30000, 4)
        with contextlib.suppress(OSError):
            for port in range(first, first + 4):
                socket.create_server(("127.0.0.1", port)).close()
            return first


class Stack:
    def __init__(self, *content):
        self.folder = tempfile.TemporaryDirectory(prefix="madang-")
        # As root, PostgreSQL runs as another user.
        os.chmod(self.folder.name, 0o755)
        self.data = f"{self.folder.name}/data"
        port = free_ports()
        self.url = f"http://localhost:{port + 3}"
        folders = [f"--content={folder}" for folder in content]
        self.process = subprocess.Popen(
            [MADANG, "dev", f"--data={self.data}", f"--port={port}", *folders],
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        assert any(line.startswith("ready") for line in self.process.stdout), "madang dev ended"
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()
        self.folder.cleanup()

    def token(self, *kind):
        command = [MADANG, "token", *kind, f"--data={self.data}"]
        return subprocess.check_output(command, text=True).strip()

    def call(self, method, request, token=None):
        """Calls a method through the gateway, by default with a service token."""
        headers = {"Authorization": f"Bearer {token or self.token('service')}"}
        http = urllib.request.Request(
            f"{self.url}/v1/madang.{method}", json.dumps(request).encode(), headers
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(http) as response:
            return json.load(response)

    def crash_room(self):
        """Kills the room service, which `madang dev` then starts again."""
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        children = [pid for path in lists for pid in path.read_text().split()]
        [room] = [
            pid for pid in children if "serve\0room" in Path(f"/proc/{pid}/cmdline").read_text()
        ]
        os.kill(int(room), signal.SIGKILL)
