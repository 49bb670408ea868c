"""Which source files a job runs, so that it runs again when one of them changes."""

import ast
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

_ROOT = Path(__file__).parents[2]


@cache
def code_hash(*targets: str) -> str:
    """A hash of the modules, and of all that they import of mosaic's or the user's own code."""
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
    templates = list(file.parent.glob(f"{file.stem}.jinja"))  # named after the module that uses it
    found: list[Path | None] = []
    for node in _statements(ast.parse(file.read_bytes())) if file.suffix == ".py" else ():
        if isinstance(node, ast.Import):
            found += [_file(alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package, module = (
                file.parents[node.level - 1] if node.level else None,
                node.module or "",
            )
            found += [
                _file(f"{module}.{a.name}", package) or _file(module, package) for a in node.names
            ]
    return [*filter(None, found), *templates]


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """`ast.walk` would visit every expression too, which makes an idle run slow."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)


@cache
def _file(module: str, package: Path | None = None) -> Path | None:
    parts = module.split(".")
    roots = [package] if package else [_ROOT] if parts[0] == "mosaic" else _own_folders()
    paths = [root.joinpath(*parts) for root in roots]
    files = (file for path in paths for file in (Path(f"{path}.py"), path / "__init__.py"))
    return next(filter(Path.is_file, files), None)


@cache
def _own_folders() -> list[Path]:
    """Where a job finds modules that were not installed."""
    installed = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    folders = [Path.cwd(), *map(Path, sys.path)]
    return [folder for folder in folders if not any(map(folder.is_relative_to, installed))]


@cache
def _digest(file: Path) -> bytes:
    return sha256(file.read_bytes()).digest()
