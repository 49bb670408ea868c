"""How a rule runs a function: in a process of its own, and again whenever its code changes."""

import ast
import gc
import json
import logging
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from mosaic.errors import MosaicError

_ROOT = Path(__file__).parents[2]


def run(target: str, log: str, **arguments: Any) -> None:
    """Call `module:function`. Arguments travel as JSON, so no text meets a shell."""
    with Path(log).open("w") as file:
        command = [sys.executable, "-m", __name__, target]
        job = subprocess.run(command, input=json.dumps(arguments), text=True, stderr=file)
    if job.returncode:
        raise MosaicError("\n".join(Path(log).read_text().splitlines()[-12:]))
    # What a job skipped must not be hidden in a log that nobody opens.
    sys.stderr.writelines(
        x for x in Path(log).read_text().splitlines(True) if x.startswith("WARNING")
    )


def allow_local_modules() -> None:
    """A user's strategy may live in the working folder, where `python -m` finds it too."""
    sys.path.append(str(Path.cwd()))


def code_hash(*targets: str) -> str:
    """A hash of the modules, and of all of mosaic that they import. Snakemake cannot see those."""
    files = sorted({file for target in targets for file in sources(target.partition(":")[0])})
    return sha256(b"".join(map(_digest, files))).hexdigest()[:16]


@cache
def sources(module: str) -> frozenset[Path]:
    start = _file(module)
    if start is None and (spec := find_spec(module)) and spec.origin:
        start = Path(spec.origin)  # a user's own strategy
    found: set[Path] = set()
    waiting = [start] if start else []
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += _imported(file)
    return frozenset(found)


@cache
def _imported(file: Path) -> list[Path]:
    """A package's `__init__` counts only where a name is taken from it: mosaic's imports it all."""
    templates = list(file.parent.glob(f"{file.stem}.jinja"))
    found: list[Path | None] = []
    for node in _statements(ast.parse(file.read_bytes())) if file.suffix == ".py" else ():
        if isinstance(node, ast.Import):
            found += [_file(alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            found += [_file(f"{node.module}.{a.name}") or _file(node.module) for a in node.names]
    return [*filter(None, found), *templates]


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """`ast.walk` would visit every expression too, which makes an idle run slow."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)


@cache
def _file(module: str) -> Path | None:
    path = _ROOT.joinpath(*module.split("."))
    candidates = (path.with_suffix(".py"), path / "__init__.py")
    return next(
        (file for file in candidates if module.startswith("mosaic") and file.is_file()), None
    )


@cache
def _digest(file: Path) -> bytes:
    return sha256(file.read_bytes()).digest()


if __name__ == "__main__":
    gc.set_threshold(100_000)  # a job holds a whole conversation, which each collection walks
    logging.basicConfig(format="%(levelname)s %(message)s")
    module, _, function = sys.argv[1].partition(":")
    try:
        getattr(import_module(module), function)(**json.load(sys.stdin))
    except MosaicError as error:
        sys.exit(str(error))
