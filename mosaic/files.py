"""Write a file whole or not at all."""

from pathlib import Path


def write(path: str | Path, data: str | bytes) -> None:
    path = Path(path)
    encoded = data.encode("utf-8", "replace") if isinstance(data, str) else data
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(encoded)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.touch(path.stat().st_mode if path.exists() else 0o666)
    partial.write_bytes(encoded)
    partial.replace(path)
