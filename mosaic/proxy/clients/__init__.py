"""How to point each client at the proxy without editing its files."""

from collections.abc import Callable
from pathlib import Path

from mosaic.proxy.clients import claude, codex, opencode, pi, variables
from mosaic.proxy.clients.launch import Launch

CLIENTS: dict[str, Callable[[Launch], None]] = {
    "claude": claude.point,
    "codex": codex.point,
    "opencode": opencode.point,
    "pi": pi.point,
    "mini": variables.point_mini,
    "mini-swe-agent": variables.point_mini,
    "aider": variables.point_aider,
}


def point(launch: Launch) -> None:
    CLIENTS.get(Path(launch.program).stem, variables.point)(launch)
