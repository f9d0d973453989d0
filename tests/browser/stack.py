"""A `madang dev` of a test's own."""

import contextlib
import json
import os
import random
import signal
import socket
import subprocess
import tempfile
import time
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

    def fetch(self, url, body=None, token=None):
        """By default with a service token."""
        headers = {"Authorization": f"Bearer {token or self.token('service')}"}
        http = urllib.request.Request(url, body, headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(http) as response:
            return response.read()

    def call(self, method, request, token=None):
        """Calls a method through the gateway."""
        url = f"{self.url}/v1/madang.{method}"
        return json.loads(self.fetch(url, json.dumps(request).encode(), token))

    def room_process(self):
        """The id and the arguments of the room service that `madang dev` runs."""
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        children = [pid for path in lists for pid in path.read_text().split()]
        commands = {pid: Path(f"/proc/{pid}/cmdline").read_text() for pid in children}
        [room] = [pid for pid in children if "serve\0room" in commands[pid]]
        return int(room), commands[room].split("\0")[:-1]

    def crash_room(self):
        """Kills the room service, which `madang dev` then starts again."""
        os.kill(self.room_process()[0], signal.SIGKILL)

    @contextlib.contextmanager
    def unwatched(self):
        """Pauses `madang dev` but not its services, so that a saved file is not reloaded."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    @contextlib.contextmanager
    def another_room_node(self):
        """Starts a second one, and gives its first port once the two know of each other."""
        port = free_ports()
        url = f"http://localhost:{port + 3}"
        _, command = self.room_process()
        command[command.index("--port") + 1] = str(port)
        with subprocess.Popen(command) as process:
            try:
                self.await_peers(self.url, 1)
                self.await_peers(url, 1)
                yield port
            finally:
                process.terminate()
        self.await_peers(self.url, 0)

    def await_peers(self, url, count):
        deadline = time.monotonic() + 60
        while f"\nmadang_room_peers {count}" not in self.fetch(f"{url}/metrics").decode():
            assert time.monotonic() < deadline, f"{url} never had {count} peers"
            time.sleep(0.1)
