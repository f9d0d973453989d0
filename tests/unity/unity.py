"""Builds the Unity package with Mono, and runs Tests/ against a stack. An argument picks tests."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from stack import ROOT
from stagehand import open_stage

PACKAGE = ROOT / "clients/unity"
HERE = Path(__file__).resolve().parent
NEWTONSOFT = "/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll"


def build(folder):
    def mcs(output, *arguments):
        strict = ["-langversion:7", "-warn:4", "-warnaserror", "-debug"]
        subprocess.run(["mcs", *strict, f"-out:{output}", *arguments], cwd=folder, check=True)

    shutil.copy(NEWTONSOFT, folder)
    uses = ["-r:System.Net.Http", "-r:Newtonsoft.Json.dll"]
    mcs("Madang.dll", "-t:library", "-doc:Madang.xml", *uses, *PACKAGE.glob("Runtime/**/*.cs"))
    manual = (ROOT / "docs/engines.md").read_text()
    for at, example in enumerate(re.findall(r"```csharp\n(.*?)```", manual, re.DOTALL)):
        (folder / f"Manual{at}.cs").write_text(example)
    sample = [HERE / "UnityEngine.cs", *PACKAGE.glob("Samples~/**/*.cs"), *folder.glob("*.cs")]
    mcs("Sample.dll", "-t:library", "-r:Madang.dll", *sample)
    mcs("Tests.exe", "-r:Madang.dll", *HERE.glob("Tests/*.cs"))

    # Unity's code stripping removes whatever only reflection reaches.
    names = (folder / "Madang.dll").read_bytes()
    for reflective in b"JsonSerializer", b"JsonConvert", b"Activator", b"System.Reflection":
        assert reflective not in names, f"the package uses {reflective}"


def run(program, stagehand):
    with subprocess.Popen(
        ["mono", "--debug", program, *sys.argv[1:]],
        env={**os.environ, "SERVER": stagehand.stack.url},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as tests:
        try:
            for line in tests.stdout:
                order, *details = line.split()
                print(getattr(stagehand, order)(*details), file=tests.stdin, flush=True)
        except BaseException:
            tests.kill()
            raise
    return tests.returncode


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as built:
        build(Path(built))
        with open_stage() as stagehand:
            sys.exit(run(Path(built, "Tests.exe"), stagehand))
