"""Paths as agents write them, on any system, and ways to show them in little room."""

import re
from collections.abc import Iterable

from mosaic.notes.joints import GAP

TREE_DEPTH = 5  # absolute paths that agree this far are in one project
_FOLDER = re.compile(r"[^/\\]*[/\\]")


def file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def same_file(one: str, other: str) -> bool:
    spelled = ("/" + path.replace("\\", "/").removeprefix("./") for path in (one, other))
    short, long = sorted(spelled, key=len)
    # A relative path may be spelled out in full, but two relative ones are two files.
    return short == long or (long.endswith(short) and (long[1:2] in "/~" or long[2:3] == ":"))


def short_path(path: str) -> str:
    parts = re.split(r"[/\\]", path)
    return f"{GAP}/{'/'.join(parts[-2:])}" if len(parts) > 3 else path


def shared_roots(paths: Iterable[str]) -> dict[str, str]:
    """For each absolute path, the folder that it shares with the others of its project."""
    trees: dict[tuple[str, ...], dict[str, list[str]]] = {}
    for path in paths:
        folders = _FOLDER.findall(path) if path[:1] in "/~" or path[1:2] == ":" else []
        depth = TREE_DEPTH if path[:1] == "/" else 2
        trees.setdefault(tuple(folders[:depth]), {})[path] = folders
    roots = {}
    for tree in trees.values():
        levels = [set(level) for level in zip(*tree.values(), strict=False)]
        shared = next((n for n, level in enumerate(levels) if len(level) > 1), len(levels))
        roots |= {path: "".join(folders[:shared]) for path, folders in tree.items()}
    return roots
