import os
import signal
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

import pliant

ROOT = Path(__file__).resolve().parents[2]
os.environ.setdefault("MPLBACKEND", "Agg")


@pytest.fixture
def beam():
    """A small cantilever with a cable along its top."""
    return pliant.Scene(
        {
            "pliant": 2,
            "damping": 20,
            "duration": 0.02,
            "parameters": {"T": {"value": 20, "min": 0, "max": 60}, "E": {"value": 1e6, "min": 5e5, "max": 2e6}},
            "materials": {"silicone": {"E": "E"}},
            "bodies": [{"name": "beam", "material": "silicone", "pixels": {"grid": [24, 6], "size": [0.016, 0.004]}}],
            "actuators": [
                {"name": "clamp", "type": "hold", "body": "beam", "nodes": {"side": "left"}},
                {
                    "name": "cable",
                    "type": "tendon",
                    "body": "beam",
                    "through": [[-0.008, 0.002], [0.008, 0.002]],
                    "eyelets": 25,
                    "tension": "T * ramp(t, 0, 0.01)",
                },
                {"name": "push", "type": "force", "body": "beam", "nodes": {"side": "right"}, "force": [0, 0]},
            ],
            "probes": [
                {"name": "tip", "type": "displacement", "body": "beam", "nodes": {"side": "right"}},
                {"name": "length", "type": "length", "actuator": "cable"},
            ],
        }
    )


@pytest.fixture
def ctrl_c():
    """A block that is sent Ctrl-C, and must end by it. That comes once it is `ready`, or has done some work."""

    @contextmanager
    def block(ready=None):
        start, ended = time.process_time(), threading.Event()

        def send():
            while not ended.wait(0.02):
                if ready() if ready else time.process_time() > start + 0.4:
                    return os.kill(os.getpid(), signal.SIGINT)

        # A shell's background jobs inherit a SIGINT that is ignored.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            with pytest.raises(KeyboardInterrupt) as raised:
                threading.Thread(target=send).start()
                yield raised
        finally:
            ended.set()
            signal.signal(signal.SIGINT, before)

    return block
