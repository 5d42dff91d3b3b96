"""Shares heavy work with a second process.

It is loky's, because `multiprocessing` would run the caller's main script again, and a teacher's may have no guard.
"""

import gc
import os
from collections.abc import Callable, Sequence
from threading import Thread
from typing import TypeVar

from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError

_Returned = TypeVar("_Returned")
FEWEST_SHEETS = 150
"""With less work than this, a second process takes longer to start than it saves."""


def worth_sharing(sheets: int) -> bool:
    if sheets < FEWEST_SHEETS:
        return False
    import loky

    return bool(loky.cpu_count() > 1)


def _end_with(parent: int) -> None:
    """Stop if the first process is killed. Nothing else would tell this one."""
    import psutil

    try:
        psutil.Process(parent).wait()
    finally:
        os._exit(1)


def _prepare(parent: int) -> None:
    gc.disable()  # it lives for one task, which makes many small objects and few cycles
    Thread(target=_end_with, args=[parent], daemon=True).start()


def _run(jobs: Sequence[Callable[[Track], _Returned]], track: Track) -> list[_Returned]:
    return [job(track) for job in jobs]


def run_jobs(jobs: Sequence[Callable[[Track], _Returned]], sheets: int, track: Track) -> list[_Returned]:
    """Return each job's result. With enough sheets' work, every second job runs in another process.

    Only those that run here show their progress, so the longest should come first.
    """
    if len(jobs) < 2 or not worth_sharing(sheets):
        return _run(jobs, track)
    import loky

    places = range(len(jobs))
    loky.set_loky_pickler("pickle")  # its default is several times slower
    executor = loky.ProcessPoolExecutor(1, initializer=_prepare, initargs=[os.getpid()], env={"PYTHONSAFEPATH": "1"})
    try:
        pending = executor.submit(_run, jobs[1::2], untracked)
        results = dict(zip(places[::2], _run(jobs[::2], track), strict=True))
        results.update(zip(places[1::2], pending.result(), strict=True))
    except loky.BrokenProcessPool as error:
        raise ChainmarkError("the work was stopped, perhaps for want of memory; close other programs") from error
    finally:
        executor.shutdown(kill_workers=True)
    return [results[place] for place in places]
