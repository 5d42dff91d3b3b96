"""Shares heavy work with a second process.

It is loky's, because `multiprocessing` would run the caller's main script again, and a teacher's may have no guard.
"""

import gc
import os
import pickle
from collections.abc import Callable, Iterable, Sequence
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError

if TYPE_CHECKING:
    from concurrent.futures import Future
    from multiprocessing.synchronize import Semaphore

_Returned = TypeVar("_Returned")
Task = Callable[[Track], _Returned]
FEWEST_SHEETS = 150
"""With less work than this, a second process takes longer to start than it saves."""
_tickets: "Semaphore"
"""Set in the second process, which can be handed a semaphore only as it starts."""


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


def _prepare(parent: int, tickets: "Semaphore") -> None:
    global _tickets
    _tickets = tickets
    gc.disable()  # it lives for one task, which makes many small objects and few cycles
    Thread(target=_end_with, args=[parent], daemon=True).start()


def _run_claimed(jobs: Iterable[Task[_Returned]], tickets: "Semaphore", track: Track) -> list[_Returned]:
    results = []
    for job in jobs:
        if not tickets.acquire(False):
            break
        results.append(job(track))
    return results


def _run_from_the_end(pickled: bytes) -> list[Any]:
    return _run_claimed(reversed(pickle.loads(pickled)), _tickets, untracked)[::-1]


def run_jobs(jobs: Sequence[Task[_Returned]], sheets: int, track: Track) -> list[_Returned]:
    """Return each job's result. With enough sheets' work, a second process starts from the last job.

    There is one ticket for each job, so the two stop where they meet. Only the jobs that run here show progress.
    """
    if len(jobs) < 2 or not worth_sharing(sheets):
        return [job(track) for job in jobs]
    import loky

    loky.set_loky_pickler("pickle")  # its default is several times slower
    tickets = loky.backend.get_context().Semaphore(len(jobs))
    executor = loky.ProcessPoolExecutor(
        max_workers=1, initializer=_prepare, initargs=[os.getpid(), tickets], env={"PYTHONSAFEPATH": "1"}
    )
    try:
        # Left to loky's thread, the pickling would crawl while this one is busy.
        rest: Future[list[_Returned]] = executor.submit(_run_from_the_end, pickle.dumps(jobs))
        return _run_claimed(jobs, tickets, track) + rest.result()
    except loky.BrokenProcessPool as error:
        raise ChainmarkError("the work was stopped, perhaps for want of memory; close other programs") from error
    finally:
        executor.shutdown(kill_workers=True)
