#!/usr/bin/env python3
"""Runs the validation tests and writes their figures into docs/validation.md.

A figure's place there is marked `<!--name-->**value**`, and a test records it under the same name.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs" / "validation.md"
PLACE = re.compile(r"<!--(\w+)-->\*\*[^*]*\*\*")
PREFIX = "figure."


def measure(program: Path) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        if subprocess.run([program.resolve(), "--gtest_brief=1", f"--gtest_output=json:{report}"]).returncode != 0:
            sys.exit(f"A test failed, so {PAGE.name} is unchanged.")
        suites = json.loads(report.read_text(encoding="utf-8"))["testsuites"]
    return {
        key.removeprefix(PREFIX): value
        for suite in suites
        for test in suite["testsuite"]
        for key, value in test.items()
        if key.startswith(PREFIX)
    }


def typeset(figure: str) -> str:
    return figure.replace("e-0", "e-").replace("-", "−")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", type=Path, default=ROOT / "build" / "bin" / "validation_tests")
    program = parser.parse_args().program
    if not program.is_file():
        sys.exit(f"{program} is not there. ./run test builds it.")
    figures = measure(program)
    text = PAGE.read_text(encoding="utf-8")
    if unmatched := set(PLACE.findall(text)) ^ set(figures):
        sys.exit(f"These figures are in the tests or in {PAGE.name}, but not in both: {', '.join(sorted(unmatched))}")
    PAGE.write_text(PLACE.sub(lambda place: f"<!--{place[1]}-->**{typeset(figures[place[1]])}**", text), "utf-8")
    print(f"Wrote {len(figures)} figures to {PAGE.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
