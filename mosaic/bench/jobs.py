"""How a rule runs a function: in a process of its own, forked from one that has the imports."""

import gc
import json
import logging
import multiprocessing
import os
import sys
from importlib import import_module
from multiprocessing.connection import wait
from pathlib import Path
from threading import Lock
from typing import Any

from mosaic.errors import MosaicError

# Most jobs take less time to run than these do to load.
_PRELOADED = [
    __name__,
    "snakemake.cli",  # multiprocessing imports the main program in each process
    "mosaic.bench.recall.arms",
    "mosaic.bench.sweep.cell",
    "mosaic.bench.sweep.generate",
    "mosaic.bench.sweep.scoring",
    "mosaic.cuts.cutting",
    "mosaic.cuts.reporting",
]
_REAPING = Lock()  # `start` collects the exit codes of other threads' processes


def run(target: str, log: str, **arguments: Any) -> None:
    """Call `module:function`. Arguments travel as JSON, so no text meets a shell."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)
    job = context.Process(target=_call, args=(target, str(log), json.dumps(arguments)))
    with _REAPING:
        job.start()
    wait([job.sentinel])
    with _REAPING:
        job.join()
    lines = Path(log).read_text().splitlines(keepends=True)
    if job.exitcode:
        raise MosaicError("".join(lines[-12:]) or f"the job ended with code {job.exitcode}")
    # What a job skipped must not be hidden in a log that nobody opens.
    sys.stderr.writelines(line for line in lines if line.startswith("WARNING"))


def allow_local_modules() -> None:
    """A user's strategy may live in the working folder."""
    sys.path.append(str(Path.cwd()))


def _call(target: str, log: str, arguments: str) -> None:
    with Path(log).open("w") as file:
        os.dup2(file.fileno(), sys.stderr.fileno())
    logging.basicConfig(format="%(levelname)s %(message)s")
    gc.freeze()
    gc.set_threshold(100_000)  # a job holds a whole conversation, which each collection walks
    module, _, function = target.partition(":")
    try:
        getattr(import_module(module), function)(**json.loads(arguments))
    except MosaicError as error:
        sys.exit(str(error))
