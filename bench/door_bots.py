#!/usr/bin/python3
"""door_bots.py PORT AUTHORITY CADDY_PID ROOM_PID: the players of bench/door, and their cost."""

import asyncio
import json
import os
import random
import secrets
import ssl
import sys
import time
from pathlib import Path

PLAYERS = 300
SECONDS = 5
RUNS = 3
UPGRADE = (
    b"GET /play HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Bot:
    """Walks about in a waiting match room, with five inputs a second."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer
        self.sent = self.received = 0

    def send(self, **frame: object) -> None:
        self.sent += 1
        text = json.dumps({"seq": self.sent, **frame}).encode()
        self.writer.write(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text)

    async def receive(self) -> bytes:
        size = (await self.reader.readexactly(2))[1]
        if size == 126:
            size = int.from_bytes(await self.reader.readexactly(2))
        self.received += 1
        return await self.reader.readexactly(size)

    async def ask(self, **frame: object) -> None:
        self.send(**frame)
        while b'"replies"' not in (answer := await self.receive()):
            pass
        assert "reason" not in json.loads(answer)["replies"][0], answer

    async def listen(self) -> None:
        while True:
            await self.receive()

    async def walk(self) -> None:
        await asyncio.sleep(random.random())
        while True:
            self.send(move=random.randint(1, 4))
            await asyncio.sleep(0.2)


def cpu_seconds(pid: str) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def resident_kib(pid: str) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])


async def main(port: str, authority: str, caddy: str, room: str) -> None:
    tls, idle_kib = ssl.create_default_context(cafile=authority), resident_kib(caddy)
    bots: list[Bot] = []

    async def enter() -> None:
        bot = Bot(*await asyncio.open_connection("localhost", port, ssl=tls))
        bot.writer.write(UPGRADE)
        await bot.reader.readuntil(b"\r\n\r\n")
        await bot.ask(login={"deviceSecret": secrets.token_hex(16)})
        await bot.ask(join={"room": {"mode": "hide-and-seek"}})
        bots.append(bot)

    def totals() -> list[float]:
        inputs, frames = sum(bot.sent for bot in bots), sum(bot.received for bot in bots)
        return [time.monotonic(), cpu_seconds(caddy) * 1e6, cpu_seconds(room) * 1e6, inputs, frames]

    await asyncio.gather(*(enter() for _ in range(PLAYERS)))
    # A bot that is sent away fails the group, and so the run.
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(work) for bot in bots for work in (bot.listen(), bot.walk())]
        await asyncio.sleep(2)
        for _ in range(RUNS):
            before = totals()
            await asyncio.sleep(SECONDS)
            took, *used = (now - then for now, then in zip(totals(), before, strict=True))
            line = "a player-second: Caddy {:.0f} µs, room {:.0f} µs, {:.1f} inputs, {:.1f} frames"
            print(line.format(*(each / took / PLAYERS for each in used)))
        print(f"each player: Caddy {(resident_kib(caddy) - idle_kib) / PLAYERS:.0f} KiB")
        for task in tasks:
            task.cancel()


asyncio.run(main(*sys.argv[1:]))
