#!/usr/bin/env python3
"""The time to a right answer, beside version 0.1 and FEniCSx. The contenders take turns, and keep their best."""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
JOBS = HERE / "jobs"
EXAMPLES = HERE.parents[1] / "examples"
TABLES = ["answers", "peers", "gallery", "cores"]


@dataclass
class Run:
    stepping: float  # seconds by the clock
    whole: float = 0  # seconds of processor time for the command, with its start and the meshing
    megabytes: float = 0
    result: Any = None


def run_pliant(program: Path, scene: Path | str, threads: int = 1) -> Run:
    command = [str(program), "run", str(scene), "--json", "--threads", str(threads)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        result = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    if "error" in result:
        raise RuntimeError(f"{scene}: {result['error']}")
    return Run(result["solve_seconds"], usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, result)


def run_fenicsx(python: str, elements: str, steps: int) -> Run:
    output = subprocess.run([python, HERE / "beam_fenicsx.py", elements], capture_output=True, check=True).stdout
    return Run(steps / json.loads(output)["steps_per_second"])


def best_of(rounds: int, *contenders: Callable[[], Run]) -> list[Run]:
    turns = [[contender() for contender in contenders] for _ in range(rounds)]
    return [
        Run(min(run.stepping for run in runs), min(run.whole for run in runs), runs[0].megabytes, runs[0].result)
        for runs in zip(*turns, strict=True)
    ]


def print_row(name: str, *cells: str) -> None:
    print(f"{name:18}" + "".join(f"{cell:>13}" for cell in cells), flush=True)


def print_heading(name: str, *cells: str) -> None:
    print()
    print_row(name, *cells)


def milliseconds(*seconds: float) -> list[str]:
    return [f"{1e3 * each:.1f}" for each in seconds]


def error_of(run: Run, probes: dict[str, Any]) -> str:
    """Against the converged answer. A run that misses it has no time."""
    ((name, expected),) = probes.items()
    probe, _, axis = name.partition(".")
    value = run.result["probes"][probe]["xy".index(axis)] if axis else run.result["probes"][probe]
    if abs(value - expected["value"]) > expected["within"]:
        raise RuntimeError(f"{name} is {value}, but should be {expected['value']}")
    return f"{100 * (value / expected['value'] - 1):+.1f} %"


def bench_answers(new: Path, old: Path, rounds: int) -> None:
    print_heading("a right answer", "error", "ms", "0.1: error", "ms", "gain", "in stepping", "peak MB", "0.1")
    for case in json.loads((JOBS / "expected.json").read_text(encoding="utf-8")):
        name = case["scene"]
        careful = JOBS / "careful" / name
        own, other = best_of(rounds, partial(run_pliant, new, JOBS / name), partial(run_pliant, old, careful))
        print_row(
            Path(name).stem,
            *[cell for run in (own, other) for cell in (error_of(run, case["probes"]), *milliseconds(run.whole))],
            f"{other.whole / own.whole:.1f}x",
            f"{other.stepping / own.stepping:.1f}x",
            *[f"{run.megabytes:.0f}" for run in (own, other)],
        )


def variant(folder: Path, name: str, grid: Sequence[int], **body: Any) -> Path:
    """The job tendon_beam on other elements."""
    scene = json.loads((JOBS / "tendon_beam.json").read_text(encoding="utf-8"))
    scene["bodies"][0].update(body)
    scene["bodies"][0]["pixels"].update(grid=grid, **({"diagonals": "rising"} if body else {}))
    scene["actuators"][1]["eyelets"] = grid[0] * body.get("order", 1) + 1
    path = folder / f"{name}.json"
    path.write_text(json.dumps(scene), encoding="utf-8")
    return path


def bench_peers(program: Path, python: str, folder: Path, rounds: int) -> None:
    print_heading("stepping the beam", "ms", "FEniCSx", "gain")
    if subprocess.run([python, "-c", "import dolfinx"], capture_output=True).returncode != 0:
        print(f"skipped: FEniCSx is not installed for {python} (see --python)")
        return
    for name, scene in [
        ("linear", variant(folder, "linear", [80, 8], order=1)),
        ("quadratic", variant(folder, "quadratic", [20, 2], order=2)),
    ]:
        thrice = [partial(run_pliant, program, scene)] * 3  # as FEniCSx's script takes its best of three
        peer, *runs = best_of(rounds, partial(run_fenicsx, python, name, 100), *thrice)
        own = min(run.stepping for run in runs)
        print_row(name, *milliseconds(own, peer.stepping), f"{peer.stepping / own:.1f}x")


def bench_gallery(new: Path, old: Path, rounds: int) -> None:
    print_heading("each one's gallery", "ms", "0.1", "ratio")
    known = json.loads(subprocess.run([old, "examples", "--json"], capture_output=True, check=True).stdout)["examples"]
    for name in sorted({example["name"] for example in known} & {file.stem for file in EXAMPLES.glob("*.json")}):
        own, other = best_of(rounds, partial(run_pliant, new, name), partial(run_pliant, old, name))
        print_row(name, *milliseconds(own.whole, other.whole), f"{own.whole / other.whole:.2f}")


def bench_cores(program: Path, folder: Path, rounds: int) -> None:
    cores = len(os.sched_getaffinity(0))
    print_heading("one large scene", "1 thread, ms", f"{cores} threads", "gain", "same bits")
    sheet = json.loads((JOBS / "holey_sheet.json").read_text(encoding="utf-8"))
    sheet["bodies"][0]["shape"]["refine"] = 4
    (folder / "sheet.json").write_text(json.dumps(sheet | {"duration": 0.25}), encoding="utf-8")
    beams = [variant(folder, "beam", [520, 52]), variant(folder, "larger beam", [1040, 104])]
    for scene in [*beams, folder / "sheet.json"]:
        one, many = best_of(rounds, partial(run_pliant, program, scene), partial(run_pliant, program, scene, cores))
        is_same = one.result["state_hash"] == many.result["state_hash"]
        gain = one.stepping / many.stepping
        print_row(scene.stem, *milliseconds(one.stepping, many.stepping), f"{gain:.2f}x", str(is_same))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("old_program", type=Path, help="version 0.1")
    parser.add_argument("tables", nargs="*", help=f"of {', '.join(TABLES)} (default: all)")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--python", default="python3", help="a Python that has FEniCSx")
    options = parser.parse_intermixed_args()
    if unknown := set(options.tables) - set(TABLES):
        parser.error(f"there is no table {unknown.pop()}")
    with tempfile.TemporaryDirectory() as folder:
        tables: dict[str, Callable[[int], None]] = {
            "answers": partial(bench_answers, options.program, options.old_program),
            "peers": partial(bench_peers, options.program, options.python, Path(folder)),
            "gallery": partial(bench_gallery, options.program, options.old_program),
            "cores": partial(bench_cores, options.program, Path(folder)),
        }
        for name in options.tables or TABLES:
            tables[name](options.rounds)


if __name__ == "__main__":
    main()
