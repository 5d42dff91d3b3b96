"""Shares heavy work with a second process.

`multiprocessing` would import the caller's main script again, which breaks a teacher's script that has no guard.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from tempfile import TemporaryFile
from typing import TypeVar

from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError

_Returned = TypeVar("_Returned")


def worth_sharing(sheets: int) -> bool:
    return sheets >= 150 and (os.cpu_count() or 1) > 1


def run_jobs(jobs: Sequence[Callable[[Track], _Returned]], sheets: int, track: Track) -> list[_Returned]:
    """Return each job's result. With enough sheets' work, every second job is pickled and run in another process."""
    if len(jobs) < 2 or not worth_sharing(sheets):
        return [job(track) for job in jobs]
    command = [sys.executable, "-P", "-c", f"import {__name__} as module; module.serve()"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    # Files, not pipes: a thread feeding a pipe would wait on the busy interpreter for every few bytes.
    with TemporaryFile() as request, TemporaryFile() as reply:
        pickle.dump(jobs[1::2], request)
        request.seek(0)
        with subprocess.Popen(command, stdin=request, stdout=reply, env=environment) as helper:
            try:
                ours = [job(track) for job in jobs[::2]]
                if helper.wait():
                    raise subprocess.CalledProcessError(helper.returncode, command)
            finally:
                helper.kill()
        reply.seek(0)
        theirs = pickle.load(reply)
    if isinstance(theirs, Exception):
        raise theirs
    return [(theirs if index % 2 else ours)[index // 2] for index in range(len(jobs))]


def serve() -> None:
    gc.disable()
    results: object
    try:
        results = [job(untracked) for job in pickle.loads(sys.stdin.buffer.read())]
    except (ChainmarkError, OSError) as error:
        results = error
    sys.stdout.buffer.write(pickle.dumps(results))
