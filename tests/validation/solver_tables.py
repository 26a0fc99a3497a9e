#!/usr/bin/env python3
"""Prints the tables of docs/validation.md on the iterations of "pncg", which take too long for a test."""

import argparse
import json
import math
import subprocess
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
WAVE_SPEED = math.sqrt(1e6 * 0.6 / (1.4 * 0.2) / 1100)  # of pressure in the beam, m/s
HEIGHT = 0.004


def beam(rows: int, dt: float) -> dict[str, Any]:
    """The example tendon_beam on another grid, with three probes along its middle line."""
    scene: dict[str, Any] = json.loads((ROOT / "examples" / "tendon_beam.json").read_text(encoding="utf-8"))
    columns, length = 10 * rows, 10 * HEIGHT
    scene.update(integrator="euler", dt=dt, duration=0.2)
    del scene["materials"]["silicone"]["viscosity"]
    scene["bodies"][0]["order"] = 1
    scene["bodies"][0]["pixels"]["diagonals"] = "rising"
    scene["bodies"][0]["pixels"].update(grid=[columns, rows], size=[length, HEIGHT], center=[length / 2, 0])
    scene["actuators"][1].update(through=[[0, 0.001], [length, 0.001]], eyelets=columns + 1)
    nodes = [columns * tenths // 10 * (rows + 1) + rows // 2 for tenths in (2, 5, 8)]
    scene["probes"] = [
        {"name": f"node{node}", "type": "position", "body": "beam", "nodes": {"indices": [node]}} for node in nodes
    ]
    return scene


def curvature(program: Path, scene: dict[str, Any], **solver: Any) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "beam.json"
        path.write_text(json.dumps(scene | {"solver": solver}), encoding="utf-8")
        output = subprocess.run([program, "run", path, "--json"], capture_output=True, check=True).stdout
    probes = json.loads(output)["probes"]
    a, b, c = (complex(*probes[probe["name"]]) for probe in scene["probes"])
    turn = (c - b) / (b - a)
    return 2 * turn.imag / abs(turn) / abs(c - a)


def print_iterations(program: Path, rows: int, dt: float, counts: list[int]) -> None:
    scene = beam(rows, dt)
    converged = curvature(program, scene, tolerance=1e-8)
    shares = [curvature(program, scene, method="pncg", max_iterations=count) / converged for count in counts]
    shares.append(curvature(program, scene, method="pncg") / converged)
    cells = " | ".join(f"{100 * share:.1f} %" for share in shares)
    print(f"| {rows} × {10 * rows}, {1000 * dt:g} ms | {cells} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", type=Path, default=ROOT / "build" / "bin" / "pliant")
    program = parser.parse_args().program.resolve()

    print("Curvature at 0.2 s, with 0.5 C, C, 1.5 C, 2 C and 6 C iterations a step, and by default")
    for rows, dt in [(8, 0.001), (8, 0.002), (16, 0.001), (8, 0.004)]:
        courant = WAVE_SPEED * dt * rows / HEIGHT
        print_iterations(program, rows, dt, [math.ceil(factor * courant) for factor in (0.5, 1, 1.5, 2, 6)])
    print("Curvature at 0.2 s, with 177, 354, 500, 707 and 1000 iterations a step, and by default")
    for dt in [0.01, 0.02, 0.04]:
        print_iterations(program, 8, dt, [177, 354, 500, 707, 1000])


if __name__ == "__main__":
    main()
