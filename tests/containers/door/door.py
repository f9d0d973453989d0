"""The ways into the stack that door-test has started. Only Caddy's own authority is trusted."""

import json
import os
import re
import secrets
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
AUTHORITY = os.environ["AUTHORITY"]
SERVICE_TOKEN = os.environ["SERVICE_TOKEN"]
FRONT = f"localhost:{os.environ['MADANG_HTTPS_PORT']}"
NODES = [f"room-1.{FRONT}", f"room-2.{FRONT}"]
ROOM = "madang.room.v1.RoomService"


def private(offset):
    """An operators' port."""
    return f"127.0.0.1:{os.environ['MADANG_PORT_PREFIX']}{offset:02}"


def curl(url, *options, token=""):
    """The status and the body. curl itself takes any name under localhost for loopback."""
    command = ["curl", "-sS", "--noproxy", "*", "--cacert", AUTHORITY, "--max-time", "30"]
    command += ["--path-as-is", "-H", f"authorization: Bearer {token}", "-w", "\n%{http_code}"]
    body, status = subprocess.check_output([*command, *options, url], text=True).rsplit("\n", 1)
    return int(status), body


def log_in():
    request = json.dumps({"deviceSecret": secrets.token_hex()})
    status, body = curl(f"https://{FRONT}/v1/{ROOM}/Login", "-d", request)
    assert status == 200, body
    return json.loads(body)


def grpcurl(address, method, token):
    """The command for a call through Caddy, whose requests come from standard input."""
    name, port = address.split(":")
    protos = ["-import-path", ROOT / "proto", "-proto", "madang/room/v1/room_service.proto"]
    tls = ["-cacert", AUTHORITY, "-authority", name]
    call = ["-H", f"authorization: Bearer {token}", "-max-time", "120", "-d", "@"]
    return ["grpcurl", *protos, *tls, *call, f"127.0.0.1:{port}", method]


def methods():
    """Every method of Madang's, from the table that the integration suite holds the servers to."""
    return re.findall(r"madang\.\S+/\w+", (ROOT / "tests/integration/access.txt").read_text())
