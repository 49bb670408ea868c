"""Run the client as if the shell had."""

import asyncio
import os
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress


async def run_child(command: Sequence[str], environment: Mapping[str, str]) -> int:
    """Its exit code, or minus the signal that ended it."""
    child = await asyncio.create_subprocess_exec(*command, env=environment, close_fds=False)
    from_keys = signal.SIGINT, signal.SIGQUIT

    def pass_on(number: int) -> None:
        # A terminal has sent its keys' signals to the client too, and a second Ctrl-C quits most.
        if not (number in from_keys and _in_foreground()):
            with suppress(ProcessLookupError):
                os.kill(child.pid, number)

    for number in (*from_keys, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2):
        asyncio.get_running_loop().add_signal_handler(number, pass_on, number)
    return await child.wait()


def _in_foreground() -> bool:
    for stream in range(3):
        with suppress(OSError):
            return os.tcgetpgrp(stream) == os.getpgrp()
    return False
