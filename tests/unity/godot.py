"""Runs the manual's Godot 3 script against a stack."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from stack import ROOT
from stagehand import open_stage

MAIN = """extends SceneTree
func _init():
    var player = load("res://player.gd").new()
    root.add_child(player)
    player.start(OS.get_environment("URL"), "a secret of more than sixteen bytes")
"""


def printed(url):
    page = (ROOT / "docs/engines.md").read_text()
    _, godot3 = re.findall(r"```gdscript\n(.*?)```", page, re.DOTALL)
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in {
            "project.godot": "",
            "main.gd": MAIN,
            "player.gd": godot3,
        }.items():
            Path(scratch, name).write_text(text)
        with subprocess.Popen(
            ["timeout", "60", "stdbuf", "-oL", "godot3-server", "--path", scratch, "-s", "main.gd"],
            env={**os.environ, "HOME": scratch, "URL": url.replace("http", "ws") + "/play"},
            stdout=subprocess.PIPE,
            text=True,
        ) as godot:
            said = []
            for line in godot.stdout:
                said += re.findall("^(?:heard|refused|redirected).*", line)
                if said and said[-1] != "redirected":
                    break
            godot.terminate()
            return said


if __name__ == "__main__":
    with open_stage() as stagehand:
        said = printed(stagehand.stack.url)
        assert said == ["heard: 안녕!"], said
        # The player's seat is still on the first node.
        said = printed(stagehand.add_node())
        assert said == ["redirected", "heard: 안녕!"], said
