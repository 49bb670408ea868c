"""A command, while it is being pointed at the proxy."""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mosaic.errors import ConfigError
from mosaic.proxy.upstream import Upstream

ANTHROPIC, OPENAI = "https://api.anthropic.com", "https://api.openai.com/v1"
CHATGPT = "https://chatgpt.com/backend-api"
_STRING = r'("(?:\\.|[^"\\])*")'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?\*/", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*[}}\]])")


@dataclass
class Launch:
    program: str
    arguments: list[str]
    environment: dict[str, str]
    proxy: str
    scratch: Path  # a private folder, for as long as the client runs
    tools: list[str] | None = None  # the command of the MCP server
    upstream: str | None = None  # the user's own choice, which beats the client's settings
    dry_run: bool = False
    routes: dict[str, Upstream] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def route(self, name: str, address: str, *, versioned: bool) -> str:
        """The base URL that leads to `address`. A `versioned` one stands for all up to /v1."""
        if self.upstream:
            address = self.upstream.rstrip("/").removesuffix("/v1") + "/v1" * versioned
        start = "/" + re.sub(r"[^\w-]", "-", name, flags=re.ASCII)
        self.routes[start] = Upstream.at(address)
        return self.proxy + start

    def folder(self, variable: str, below_home: str) -> Path:
        home = Path(self.environment.get("HOME") or Path.home())
        return Path(self.environment.get(variable) or home / below_home)

    def options(self, *names: str) -> Iterator[tuple[slice, str]]:
        """Where the user gave any of these options, and with what value."""
        for at, argument in enumerate(self.arguments[: self.end]):
            name, equals, value = argument.partition("=")
            if name in names and equals:
                yield slice(at, at + 1), value
            elif argument in names and at + 1 < len(self.arguments):
                yield slice(at, at + 2), self.arguments[at + 1]

    def option(self, *names: str) -> str | None:
        return next((value for _, value in reversed(list(self.options(*names)))), None)

    @property
    def end(self) -> int:
        """Of the options."""
        return self.arguments.index("--") if "--" in self.arguments else len(self.arguments)

    def file(self, name: str, text: str) -> str:
        (self.scratch / name).write_text(text, encoding="utf-8")
        return str(self.scratch / name)


def upwards(start: Path | None = None) -> list[Path]:
    """The folders from the repository's root down to this one; outside one, only this one."""
    folders = [here := (start or Path.cwd()).absolute(), *here.parents]
    root = next((n for n, folder in enumerate(folders) if (folder / ".git").exists()), 0)
    return folders[root::-1]


def settings(path: Path) -> dict[str, Any]:
    """A TOML or JSON file, which may be missing."""
    if not path.is_file():
        return {}
    return parsed(path.read_bytes(), str(path), toml=path.suffix == ".toml")


def parsed(data: bytes | str, source: str, *, toml: bool = False) -> dict[str, Any]:
    try:
        text = data.decode("utf-8-sig") if isinstance(data, bytes) else data
        if toml:
            return tomllib.loads(text)
        value = json.loads(_LAST_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text)).strip() or "{}")
    except ValueError as error:
        raise ConfigError(f"cannot read {source}: {error}") from None
    if not isinstance(value, dict):
        raise ConfigError(f"cannot read {source}: it holds no object")
    return value


def merged(*layers: dict[str, Any]) -> dict[str, Any]:
    """Later layers win, at every depth."""
    result: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            result[key] = merged(table(result, key), value) if isinstance(value, dict) else value
    return result


def table(value: Any, *keys: str) -> dict[str, Any]:
    """The table under these keys; an empty one if there is none."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}
