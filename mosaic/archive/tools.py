"""Tools that let a model search and read the archive."""

from collections.abc import Mapping
from typing import Any

from mosaic.archive.api import archive_of, named
from mosaic.archive.records import DamageError
from mosaic.config import Config
from mosaic.errors import ArchiveError, ConfigError
from mosaic.messages.request import SHAPES
from mosaic.notes.details import parse_json
from mosaic.notes.stubs import RETRIEVAL_TOOLS
from mosaic.tokens.counters import head

SEARCH, READ = RETRIEVAL_TOOLS
PAGE_TOKENS = 2000

_DESCRIPTIONS = {
    SEARCH: "Search the earlier part of this conversation that is no longer shown in full.",
    READ: "Read an earlier message or chapter of this conversation in full, a page at a time.",
}
_PARAMETERS: dict[str, dict[str, Any]] = {
    SEARCH: {"query": {"type": "string", "description": "A question, or an exact name or path."}},
    READ: {
        "ref": {"type": "string", "description": "Like m12 or c3, or contents to list chapters."},
        "offset": {"type": "integer", "description": "The character to start from; 0 at first."},
    },
}


class Tools:
    """The schemas and the handler. A reply takes at most a fifth of the config's cap."""

    names = RETRIEVAL_TOOLS

    def __init__(self, config: Config) -> None:
        self._archive, self._count = archive_of(config, "the tools need"), config.meter.count
        self._page = min(PAGE_TOKENS, (config.max_tokens or 5 * PAGE_TOKENS) // 5)

    def schemas(self, api: str = "chat") -> list[dict[str, Any]]:
        if api not in SHAPES:
            raise ConfigError(f"api={api!r}: use one of {', '.join(SHAPES)}")
        return [_schema(name, api) for name in self.names]

    def handle(self, name: str, arguments: str | Mapping[str, Any]) -> str:
        """Answer a call. A model's mistake gets an explanation that it can act on, not an error."""
        given = parse_json(arguments.strip()) if isinstance(arguments, str) else arguments
        if name not in self.names:
            return f"Unknown tool {name!r:.60}: use {SEARCH} or {READ}."
        required = next(iter(_PARAMETERS[name]))
        if not isinstance(given, Mapping) or not isinstance(given.get(required), str):
            return f'{name} needs a JSON object with the string "{required}".'
        if name == SEARCH:
            return self.search_history(given["query"])
        offset = str(given.get("offset") or 0)
        if not (offset.isdecimal() and len(offset) < 12):
            return f"{READ} needs an offset of 0 or more."
        return self.read_history(given["ref"], int(offset))

    def search_history(self, query: str) -> str:
        archive = named(self._archive)
        hits = archive.search(query, self._page, counter=self._count, labelled=True)
        return "\n".join(map(str, hits)) or "Nothing matches. Try other words, or read contents."

    def read_history(self, ref: str, offset: int = 0) -> str:
        try:
            text = named(self._archive).read(ref)
        except ArchiveError as error:
            if error.__cause__ or isinstance(error, DamageError):  # not the model's fault
                raise
            return str(error)
        rest = text[max(offset, 0) :]
        page = head(rest, self._page - 40, self._count) or rest[:40]
        if len(page) == len(rest):
            return page or "There is no text here."
        return f"{page}\n[Continues at offset {len(text) - len(rest) + len(page)} of {len(text)}.]"


def _schema(name: str, api: str) -> dict[str, Any]:
    properties = {key: dict(value) for key, value in _PARAMETERS[name].items()}
    parameters = {"type": "object", "properties": properties, "required": [next(iter(properties))]}
    titled = {"name": name, "description": _DESCRIPTIONS[name]}
    if api == "anthropic":
        return titled | {"input_schema": parameters}
    if api == "gemini":
        return titled | {"parameters": parameters}
    if api == "bedrock":
        return {"toolSpec": titled | {"inputSchema": {"json": parameters}}}
    if api == "responses":
        return {"type": "function", **titled, "parameters": parameters, "strict": False}
    return {"type": "function", "function": titled | {"parameters": parameters}}
