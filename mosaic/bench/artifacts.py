"""The JSON files that jobs pass to each other."""

import json
from pathlib import Path
from typing import Any

from mosaic.files import write


def write_json(path: str | Path, value: object, *, indent: int | None = None) -> None:
    write(path, json.dumps(value, indent=indent) + "\n")


def read_json(path: str | Path) -> Any:
    return json.loads(Path(path).read_bytes())
