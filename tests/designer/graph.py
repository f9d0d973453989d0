"""`madang check --graph`, with Graphviz reading the DOT."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

TITLES = [
    "두더지 <color=red>잡기</color>",
    'say "hi"]; q1 -> q1 [label="',
    "back\\slash \\N \\l\\",
    "&amp; &#65; #65; `**x**` fa:fa-user $$x$$",
    "%%{init: {}}%% --> <br> _a_ [b](http://c.d)",
]
SVG = "{http://www.w3.org/2000/svg}"


class Graph(unittest.TestCase):
    def setUp(self):
        self.game = Path(self.enterContext(tempfile.TemporaryDirectory()))
        quests = [
            {"id": n, "title": title, "goals": 1, "demandQuest": n - 1}
            for n, title in enumerate(TITLES, 1)
        ]
        quests.append({"id": 8, "title": "two\nlines" + "가" * 9000, "goals": 1, "minLevel": 2})
        quests.append({"id": 9, "goals": 1, "prerequisites": [1, 8]})
        npc = {"id": 1, "name": '"Bo"', "quests": [quest["id"] for quest in quests]}
        (self.game / "QuestData.json").write_text(json.dumps({"enters": quests}))
        (self.game / "NpcData.json").write_text(json.dumps({"npcs": [npc]}))

    def check(self, *flags):
        command = [os.environ["MADANG"], "check", self.game, *flags]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

    def expect(self, labels, edges):
        self.assertEqual(len(labels), len(TITLES) + 2)
        for n, title in enumerate(TITLES, 1):
            self.assertEqual(labels[f"q{n}"], [f"{n} · {title}", 'level 1, from "Bo"'])
        self.assertEqual(labels["q8"][0], "8 · two lines" + "가" * 51 + "…")
        self.assertEqual(
            " ".join(labels["q9"][2:]),
            "Cannot be finished: it needs quest 8, which needs level 2, and levels end at 1",
        )
        self.assertCountEqual(edges, ["q1->q2", "q2->q3", "q3->q4", "q4->q5", "q1->q9", "q8->q9"])

    def test_graphviz_draws_every_title_as_written(self):
        run = self.check("--graph", "dot")
        self.assertEqual(run.returncode, 0)
        self.assertIn("warning: quest 9 cannot be finished", run.stderr)
        svg = subprocess.check_output(["dot", "-Tsvg"], input=run.stdout.encode())
        drawn = {"graph": {}, "node": {}, "edge": {}}
        for group in ElementTree.fromstring(svg).iter(SVG + "g"):
            lines = [text.text for text in group.findall(SVG + "text")]
            drawn[group.get("class")][group.findtext(SVG + "title")] = lines
        self.expect(drawn["node"], drawn["edge"])

    def test_mermaid_gets_every_mark_as_a_character_code(self):
        text = self.check("--graph", "mermaid").stdout
        label = r'^  (q\d+)\["((?:[\w ,·…]|#\d+;|<br>)*)"\](?::::stuck)?$'
        labels = {
            node: [
                re.sub(r"#(\d+);", lambda c: chr(int(c[1])), line) for line in body.split("<br>")
            ]
            for node, body in re.findall(label, text, re.MULTILINE)
        }
        self.assertNotRegex(str(list(labels.values())), r"[*_`~$]|(?<!\\u2060)[.:@(]")
        plain = {ord(mark) + 0xFEE0: mark for mark in "*_`~$\\"} | {0x2060: ""}
        labels = {node: [line.translate(plain) for line in lines] for node, lines in labels.items()}
        self.expect(labels, ["->".join(edge) for edge in re.findall(r"(q\d+) --> (q\d+)", text)])

    def test_there_is_no_graph_of_broken_content_or_in_another_format(self):
        for flags in (["--graph", "png"], ["--graph", "dot", "--json"]):
            run = self.check(*flags)
            self.assertEqual((run.returncode, run.stdout), (1, ""))
        (self.game / "NpcData.json").write_text("{")
        run = self.check("--graph", "dot")
        self.assertEqual((run.returncode, run.stdout), (1, ""))
        self.assertIn("NpcData.json:1: error", run.stderr)


if __name__ == "__main__":
    unittest.main()
