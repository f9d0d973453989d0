"""Runs the manual's Godot 3 script against a stack."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from stack import ROOT, Stack

MAIN = """extends SceneTree
func _init():
    var player = load("res://player.gd").new()
    root.add_child(player)
    player.start(OS.get_environment("URL"), "a secret of more than sixteen bytes")
"""


def first_words(url):
    page = (ROOT / "docs/engines.md").read_text()
    _, shared, godot3 = re.findall(r"```gdscript\n(.*?)```", page, re.DOTALL)
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in {
            "project.godot": "",
            "main.gd": MAIN,
            "player.gd": godot3 + shared,
        }.items():
            Path(scratch, name).write_text(text)
        with subprocess.Popen(
            ["timeout", "60", "stdbuf", "-oL", "godot3-server", "--path", scratch, "-s", "main.gd"],
            env={**os.environ, "HOME": scratch, "URL": url.replace("http", "ws") + "/play"},
            stdout=subprocess.PIPE,
            text=True,
        ) as godot:
            said = next((line for line in godot.stdout if re.match("heard|refused", line)), None)
            godot.terminate()
            return said


if __name__ == "__main__":
    with Stack(ROOT / "content") as stack:
        words = first_words(stack.url)
        assert words == "heard: 안녕!\n", words
