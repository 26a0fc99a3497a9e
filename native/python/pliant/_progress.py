"""Long work runs on a thread of its own, so that the caller's can show progress and handle Ctrl-C."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar, Union

from ._checks import FLAG, ArgType
from ._core import Monitor

T = TypeVar("T")
Report = Callable[[int, int], object]
# A bar, none, or a function of the work done and the total. With None, a terminal or a notebook gets a bar.
Progress = Union[bool, Report, None]
_PROGRESS = ArgType("True, False or a function", lambda value: FLAG.admits(value) or callable(value))


def _is_interactive() -> bool:
    if threading.current_thread() is not threading.main_thread():
        return False
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())


@contextmanager
def _reporting(progress: Progress, unit: str) -> Iterator[Report]:
    if callable(progress):
        yield progress
        return
    if not (_is_interactive() if progress is None else progress):
        yield lambda done, total: None
        return

    from tqdm import tqdm

    with tqdm(unit=unit, delay=0 if progress else 1, leave=bool(progress)) as bar:

        def report(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield report


def monitored(work: Callable[[Monitor], T], progress: Progress, unit: str = "step") -> T:
    """After Ctrl-C the work is stopped, and its partial result is the KeyboardInterrupt's `result`."""
    _PROGRESS.check_given(progress=progress)
    monitor = Monitor()
    outcome: Future[T] = Future()

    def serve() -> None:
        try:
            outcome.set_result(monitor.guard(lambda: work(monitor)))
        except BaseException as error:
            outcome.set_exception(error)

    with _reporting(progress, unit) as report:
        thread = threading.Thread(target=serve, name="pliant")
        try:
            thread.start()
            while True:
                is_over = wait([outcome], timeout=0.1).done
                report(monitor.done, monitor.total)
                if is_over:
                    break
        except BaseException as interruption:
            monitor.cancel()
            if thread.is_alive():
                thread.join()
            has_result = outcome.done() and outcome.exception() is None
            vars(interruption)["result"] = outcome.result() if has_result else None
            raise
    return outcome.result()
