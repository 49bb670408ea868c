"""Run the client as if the shell had."""

import asyncio
import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress


async def run_child(command: Sequence[str], environment: Mapping[str, str]) -> int:
    """Its exit code, or minus the signal that ended it."""
    from_keys = signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP

    def pass_on(number: int) -> None:
        # A terminal has sent its keys' signals to the client too, and a second Ctrl-C quits most.
        if child.returncode is None and not (number in from_keys and _in_foreground()):
            with suppress(ProcessLookupError):
                os.kill(child.pid, number)

    for number in (*from_keys, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2):
        asyncio.get_running_loop().add_signal_handler(number, pass_on, number)
    child = subprocess.Popen(command, env=environment, close_fds=False)
    while os.WIFSTOPPED(
        status := (await asyncio.to_thread(os.waitpid, child.pid, os.WUNTRACED))[1]
    ):
        signal.raise_signal(signal.SIGSTOP)  # the shell watches this process, not the client
        os.kill(child.pid, signal.SIGCONT)
    child.returncode = os.waitstatus_to_exitcode(status)
    return child.returncode


def _in_foreground() -> bool:
    for stream in range(3):
        with suppress(OSError):
            return os.tcgetpgrp(stream) == os.getpgrp()
    return False
