"""A batch that is commanded and read at every step, from Python and from C++. They take turns, and keep their best."""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import pliant

SCENE = Path(__file__).parents[2] / "examples/tendon_beam.json"
ENVIRONMENTS, STEPS, ROUNDS = 256, 50, 9


def in_python() -> tuple[float, str]:
    batch = pliant.Batch([SCENE] * ENVIRONMENTS, backend="cpu")
    rates = 0.25 + np.arange(ENVIRONMENTS) / 1024
    start = time.perf_counter()
    for step in range(1, STEPS + 1):
        batch.command("cable", "tension", step * rates - 100 * batch.probe("tip")[:, 1])
        batch.step()
    return time.perf_counter() - start, batch[-1].state_hash


def in_cpp(program: str) -> tuple[float, str]:
    seconds, state_hash = subprocess.check_output([program, SCENE, str(ENVIRONMENTS), str(STEPS)], text=True).split()
    return float(seconds), state_hash


def main() -> None:
    rounds = [(in_python(), in_cpp(sys.argv[1])) for _ in range(ROUNDS)]
    python, cpp = (min(pair[side] for pair in rounds) for side in (0, 1))
    if python[1] != cpp[1]:
        sys.exit("error: the two loops end in different states.")
    for name, (seconds, _) in ("C++", cpp), ("Python", python):
        print(f"{name:8} {ENVIRONMENTS * STEPS / seconds:8.0f} environment-steps/s")
    print(f"Python keeps {cpp[0] / python[0]:.1%} of the native rate, at {ENVIRONMENTS} environments")


if __name__ == "__main__":
    main()
