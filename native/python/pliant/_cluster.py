"""Scenes on a Dask cluster. If a worker dies, the scheduler gives its chunks to another."""

from __future__ import annotations

import queue
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from distributed import Client

from ._core import Monitor
from ._scene import Scene

T = TypeVar("T")

# Enough to even out scenes of unequal cost, and to lose little with a worker.
_CHUNKS_A_THREAD = 4
_LARGEST_CHUNK = 4096


def map_on_cluster(
    client: Client, task: Callable[[Sequence[Scene]], list[T]], scenes: list[Scene], chunk: int, monitor: Monitor
) -> list[T]:
    """The results in order. After a cancel, those that had not arrived are None."""
    tasks = _CHUNKS_A_THREAD * max(sum(client.nthreads().values()), 1)
    chunk = chunk or min(len(scenes) // tasks + 1, _LARGEST_CHUNK)

    results: list[Any] = [None] * len(scenes)
    starts = {
        client.submit(task, scenes[start : start + chunk], pure=False): start for start in range(0, len(scenes), chunk)
    }
    ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
    for future in starts:
        future.add_done_callback(ended.put)
    done = 0
    try:
        while monitor.report(done, len(scenes)) and starts:
            try:
                future = ended.get(timeout=0.1)
            except queue.Empty:
                continue
            part = future.result()
            start = starts.pop(future)
            future.release()
            results[start : start + len(part)] = part
            done += len(part)
    finally:
        if starts:
            client.cancel(list(starts))
    return results
