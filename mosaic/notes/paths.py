"""Paths as agents write them, on any system, and ways to show them in little room."""

import re
from collections import Counter as Tally
from collections.abc import Iterable
from itertools import accumulate

from mosaic.notes.joints import GAP

_HOME = re.compile(r"^(?:(?:/[a-z])?/(?:home|Users)/[^/]+|/root)/")
_FOLDER = re.compile(r"[^/\\]*[/\\]")


def file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def same_file(one: str, other: str) -> bool:
    short, long = sorted(map(_plain, (one, other)), key=len)
    # A relative path may be spelled out in full, but two relative ones are two files.
    return short == long or (long[0] in "/~" and short[0] != "/" and long.endswith("/" + short))


def _plain(path: str) -> str:
    """Shells on Windows spell `D:\\` as `/d/`, and any shell the home folder as `~`."""
    path = path.replace("\\", "/").removeprefix("./")
    path = f"/{path[0].lower()}{path[2:]}" if path[1:3] == ":/" else path or "."
    return _HOME.sub("~/", path)


def short_path(path: str) -> str:
    parts = re.split(r"[/\\]", path)
    return f"{GAP}/{'/'.join(parts[-2:])}" if len(parts) > 3 else path


def shared_roots(paths: Iterable[str]) -> dict[str, str]:
    """For each absolute path, the folder that saves most by being spelled out only once."""
    folders = {
        path: list(accumulate(_FOLDER.findall(path)))
        if path[:1] in "/~" or path[1:2] == ":"
        else []
        for path in paths
    }
    sharers = Tally([folder for above in folders.values() for folder in above])
    saving = {"": 0} | {folder: (n - 1) * (len(folder) - 8) for folder, n in sharers.items()}
    return {path: max(["", *above], key=saving.__getitem__) for path, above in folders.items()}
