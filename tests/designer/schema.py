"""The schemas of `madang schema`, under a real validator and beside the loader."""

import copy
import json
import os
import random
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft7Validator

ROOT = Path(__file__).resolve().parents[2]
COURSE = Path(os.environ.get("MADANG_TEST_DATA", ROOT.parent / "shared/data")) / "course"


def madang(*arguments):
    command = [os.environ["MADANG"], *arguments]
    return subprocess.run(command, capture_output=True, errors="replace", check=False)


def read(path):
    """As an editor does: with a byte-order mark, comments and trailing commas."""
    text = path.read_bytes().decode("utf-8-sig")
    for noise in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[]}])"):
        text = re.sub(r'("(?:\\.|[^"\\])*")|' + noise, lambda m: m[1] or "", text, flags=re.DOTALL)
    return json.loads(text, strict=False)


def quest(**fields):
    return "QuestData.json", {"quests": [{"id": 1, "goals": [{"placeId": 1}], **fields}]}


def skill(**fields):
    return "SkillData.json", {"skills": [{"id": 1, **fields}]}


def monster(**fields):
    return "MonsterData.json", {"monsters": [{"id": 1, "stat": {"hp": 1}, **fields}]}


FORMS = [
    quest(minLevel=" 20.0 ", enabled="False", title=7, pages="one page", reward=None),
    quest(DEMAND_LEVEL="011", demandQuest=0, isRepeated=True, credit="last_hit"),
    quest(goals=2, repeat="REPEAT_DAILY", reward={"itemId": -1, "exp": "1e3"}),
    quest(unknownKey=[1]),
    ("QuestData.json", {"$schema": "x", "Enters": {"ID": 1, "Goals": "2"}}),
    skill(skillType="skillauto"),
    skill(Type="Projectile", projectileInfo={"speed": "1.5"}),
    monster(rewards=[{"itemId": "-1", "count": 0}, {"itemId": -1}]),
    ("config.json", {"$schema": "x", "port": "7400", "encodings": {"ItemData.json": "cp949"}}),
    ("config.json", {}),
]
FAULTS = [
    quest(id=0),
    quest(id=None),
    quest(minLevel="ten"),
    quest(minLevel=1.5),
    quest(minLevel="1.5"),
    quest(DemandLevel=10001),
    quest(enabled="yes"),
    quest(repeat="Monthly"),
    quest(title=["a"]),
    quest(reward=5),
    quest(goals=[]),
    quest(goals=[{"count": 1}]),
    quest(goals=[{"placeId": 1, "event": "e", "count": 1}]),
    ("QuestData.json", {"battles": [{"id": 1}]}),
    ("QuestData.json", {"missions": []}),
    ("NpcData.json", [{"id": 1}]),
    skill(),
    skill(skillType="SkillProjectlie"),
    skill(skillType="SkillProjectile"),
    skill(skillType="SkillProjectile", projectile={"range": 3}),
    monster(rewards=[{"itemId": 1000, "probablity": 5}]),
    monster(rewards=[{"itemId": 1000, "probability": 101}]),
    ("config.json", {"port": 70000}),
    ("config.json", {"encodings": "cp949"}),
]
ODD_VALUES = [None, -1, 0, 1, 2.5, 1e30, "", " 3", "2.0", "x", True, "true", [], [1], {}, [{}]]


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


class Schemas(unittest.TestCase):
    def setUp(self):
        self.validators = self.write_schemas(self.folder())

    def folder(self):
        return Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write_schemas(self, folder, *flags):
        """Finds them as VS Code does, through the settings."""
        self.assertEqual(madang("schema", folder, *flags).returncode, 0)
        return {
            rule["fileMatch"][0].lstrip("/"): Draft7Validator(read(folder / rule["url"]))
            for rule in read(folder / ".vscode/settings.json")["json.schemas"]
        }

    def expect_valid(self, folder, validators):
        paths = [path for path in folder.glob("*.json") if path.name in validators]
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path):
                validators[path.name].validate(read(path))

    def check_alone(self, name, value):
        folder = self.folder()
        (folder / name).write_text(json.dumps(value))
        return madang(
            "check", *(["--config", folder / name] if name == "config.json" else [folder])
        )

    def test_each_is_a_schema_with_the_protos_comments_and_options(self):
        self.assertEqual(len(self.validators), 11)
        for validator in self.validators.values():
            Draft7Validator.check_schema(validator.schema)
        definitions = self.validators["QuestData.json"].schema["definitions"]
        level = definitions[
            definitions["Quest"]["properties"]["demandLevel"]["$ref"].split("/")[-1]
        ]
        self.assertEqual(level["description"], "The level needed to accept it.")
        self.assertEqual(level["default"], 1)

    def test_the_sample_is_valid_and_its_schemas_do_not_trouble_the_loader(self):
        game = shutil.copytree(ROOT / "content", self.folder() / "game")
        validators = self.write_schemas(game)
        self.expect_valid(game, validators)
        self.assertEqual(madang("check", "--strict", game).returncode, 0)

        # An editor marks no key in it as unknown, client fields included.
        for name, validator in validators.items():
            for kind in [validator.schema, *validator.schema["definitions"].values()]:
                if "additionalProperties" in kind:
                    kind["additionalProperties"] = False
            validators[name] = Draft7Validator(validator.schema)
        self.expect_valid(game, validators)
        name, misspelt = quest(minLvl=1)
        self.assertFalse(validators[name].is_valid(misspelt))

    def test_every_course_set_that_loads_is_valid(self):
        if not COURSE.is_dir():
            self.skipTest(f"{COURSE} is absent")
        folders = {path.parent for path in COURSE.rglob("*Data.json")}
        loadable = [folder for folder in folders if madang("check", folder).returncode == 0]
        self.assertGreaterEqual(len(loadable), 3)
        for folder in loadable:
            self.expect_valid(folder, self.validators)

    def test_an_overlay_needs_only_ids(self):
        validators = self.write_schemas(self.folder(), "--overlay")
        self.expect_valid(ROOT / "tests/data/kim-overlay", validators)
        self.assertTrue(validators["QuestData.json"].is_valid({"quests": [{"id": 1}]}))
        self.assertFalse(validators["QuestData.json"].is_valid({"quests": [{"title": "x"}]}))

    def test_both_accept_the_forms_of_real_files(self):
        for name, value in FORMS:
            with self.subTest(value):
                self.validators[name].validate(value)
                run = self.check_alone(name, value)
                self.assertEqual(run.returncode, 0, run.stdout)
                self.assertNotIn("$schema", run.stdout)

    def test_both_refuse_typical_faults(self):
        for name, value in FAULTS:
            with self.subTest(value):
                self.assertFalse(self.validators[name].is_valid(value))
                self.assertEqual(self.check_alone(name, value).returncode, 1)

    def test_no_random_edit_that_loads_is_invalid(self):
        game = shutil.copytree(ROOT / "content", self.folder() / "game")
        files = {path: read(path) for path in sorted(game.glob("*.json"))}
        invalid = 0
        for seed in range(int(os.environ.get("MADANG_SCHEMA_EDITS", "200"))):
            dice = random.Random(seed)
            path = dice.choice(list(files))
            edited = copy.deepcopy(files[path])
            parent, key = dice.choice(list(slots(edited)))
            if dice.random() < 0.2:
                del parent[key]
            else:
                parent[key] = dice.choice(ODD_VALUES)
            if self.validators[path.name].is_valid(edited):
                continue
            invalid += 1
            path.write_text(json.dumps(edited))
            with self.subTest(seed=seed, key=key, parent=parent):
                self.assertEqual(madang("check", game).returncode, 1)
            path.write_text(json.dumps(files[path]))
        self.assertGreater(invalid, 40)

    def test_settings_that_exist_are_left_alone(self):
        settings = self.folder() / ".vscode/settings.json"
        settings.parent.mkdir()
        settings.write_text("// mine\n{}")
        self.assertIn('"json.schemas"', madang("schema", settings.parents[1]).stdout)
        self.assertEqual(settings.read_text(), "// mine\n{}")


if __name__ == "__main__":
    unittest.main()
