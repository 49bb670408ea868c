"""Write a file whole or not at all."""

import os
from pathlib import Path

SHARED, PRIVATE = 0o666, 0o600


def write(path: str | Path, data: str | bytes, most: int = SHARED) -> None:
    """The file gets no permission beyond `most`, the umask, and what it had before."""
    path = Path(path)
    encoded = data.encode("utf-8", "replace") if isinstance(data, str) else data
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(encoded)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    mode = most & path.stat().st_mode if path.exists() else most
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(encoded)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
