#!/usr/bin/python3
"""Runs clang-tidy on the built tree: on every folder, or on those named.

Nearly all of clang-tidy's time goes into library headers. So a folder's files are checked as one
translation unit, and a folder whose inputs have passed before, in any checkout, is skipped.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

TIDY = "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CONFIG = ROOT / ".clang-tidy"
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "madang" / "tidy"


@dataclass
class Folder:
    name: str
    sources: list[Path] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


def read_folders() -> list[Folder]:
    folders: dict[Path, Folder] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if source.is_relative_to(BUILD.resolve()):
            continue
        folder = folders.setdefault(source.parent, Folder(str(source.parent.relative_to(ROOT))))
        folder.sources.append(source)
        for flag in shlex.split(entry["command"].replace("-isystem ", "-isystem")):
            if flag.startswith(("-D", "-I", "-isystem", "-std=")) and flag not in folder.flags:
                folder.flags.append(flag)
    return list(folders.values())


@functools.cache
def includes_of(file: Path) -> list[Path]:
    names = re.findall(r'^#include "(.+)"', file.read_text(), re.MULTILINE)
    candidates = (base / name for name in names for base in (ROOT, BUILD / "generated"))
    return [path for path in candidates if path.exists()]


def fingerprint(folder: Folder, version: bytes) -> str:
    inputs: set[Path] = set()
    waiting = list(folder.sources)
    while waiting:
        if (file := waiting.pop()) not in inputs:
            inputs.add(file)
            waiting += includes_of(file)
    digest = hashlib.sha256(version + " ".join(folder.flags).replace(str(ROOT), "").encode())
    for file in sorted(inputs | {CONFIG, Path(__file__).resolve()}):
        digest.update(bytes(file.relative_to(ROOT)) + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


def run_tidy(sources: list[Path], flags: list[str]) -> str:
    """Returns the findings, which are empty only if the files pass."""
    with tempfile.NamedTemporaryFile("w", suffix=".cc") as unit:
        unit.writelines(f'#include "{source}"  // NOLINT\n' for source in sources)
        unit.flush()
        command = [TIDY, "--quiet", f"--config-file={CONFIG}", unit.name, "--", *flags]
        result = subprocess.run(
            [*command, "-ferror-limit=0"], capture_output=True, text=True, check=False
        )
    if result.returncode == 0:
        return ""
    return result.stdout or result.stderr or f"{TIDY} ended with code {result.returncode}\n"


def check_together(sources: list[Path], flags: list[str]) -> str:
    findings = run_tidy(sources, flags)
    errors = re.findall(r"^(.+?):\d+:\d+: .*\[clang-diagnostic-error\]$", findings, re.MULTILINE)
    if not errors or len(sources) == 1:
        return findings
    # Two files may use the same private name. Then they have to be checked apart.
    apart = [source for source in sources[1:] if str(source) in errors] or sources[1::2]
    rest = [source for source in sources if source not in apart]
    return check_together(rest, flags) + check_together(apart, flags)


def check(folder: Folder, version: bytes) -> bool:
    stamp = PASSED / fingerprint(folder, version)
    if stamp.exists():
        return True
    start = time.monotonic()
    findings = check_together(sorted(folder.sources), folder.flags)
    verdict = "failed" if findings else "passed"
    print(f"{findings}{folder.name}: {verdict} in {time.monotonic() - start:.0f} s", flush=True)
    if not findings:
        stamp.touch()
    return not findings


def main(names: list[str]) -> int:
    folders = read_folders()
    wanted = {os.path.normpath(name) for name in names}
    if unknown := wanted - {folder.name for folder in folders}:
        sys.exit(f"no compiled files in: {', '.join(sorted(unknown))}")
    chosen = [folder for folder in folders if not wanted or folder.name in wanted]
    chosen.sort(key=lambda folder: -len(folder.sources))

    PASSED.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([TIDY, "--version"])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda folder: check(folder, version), chosen))
    print(f"{sum(results)} of {len(results)} folders pass")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
