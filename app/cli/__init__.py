"""The command line: a thin layer over the public API."""

import gc
import io
import os
import sys
from typing import Any

import click

from chainmark.cli import author_commands, mark_commands, mend_commands, record_command, review_command, set_commands
from chainmark.grader.errors import ChainmarkError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ChainmarkError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = error.filename2 or error.filename or "a file"
            raise click.ClickException(
                f"{where}: {error.strerror}; check the path, and close it if it is open"
            ) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="chainmark")
def commands() -> None:
    """Set and mark Markov-chain exercises. Begin with "chainmark demo" or "chainmark serve"."""


for command in (
    set_commands.demo,
    set_commands.serve,
    set_commands.new,
    set_commands.add,
    set_commands.render,
    mend_commands.mend,
    mark_commands.mark,
    review_command.review,
    mend_commands.follow_up,
    record_command.record,
    mend_commands.delete,
    mend_commands.restore,
    set_commands.export,
    set_commands.practice,
    author_commands.banks,
    author_commands.check,
    author_commands.schema,
    author_commands.solve,
):
    commands.add_command(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are tiny, and idle threads slow the start
    os.environ.setdefault("PYTHONSAFEPATH", "1")  # or a process that we start would import a teacher's own random.py
    gc.set_threshold(1_000_000)  # a class makes many small objects and few cycles
    try:
        commands(prog_name="chainmark")
    finally:
        gc.freeze()  # or Python searches them all for cycles as it exits
