"""Files that the CLI and the pipeline write. Each appears whole or not at all."""

import json
from pathlib import Path
from typing import Any


def write(path: str | Path, data: str | bytes) -> None:
    path, encoded = (
        Path(path).resolve(),
        data.encode("utf-8", "replace") if isinstance(data, str) else data,
    )
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(encoded)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(encoded)
    partial.replace(path)


def write_json(path: str | Path, value: object, *, indent: int | None = None) -> None:
    write(path, json.dumps(value, indent=indent) + "\n")


def read_json(path: str | Path) -> Any:
    return json.loads(Path(path).read_bytes())
