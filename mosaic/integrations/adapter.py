"""What every adapter needs: a config per conversation, the tools, and the size of a request."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from mosaic.archive import Tools
from mosaic.config import Config
from mosaic.defaults import count_tokens
from mosaic.errors import ConfigError

RECENT_CONVERSATIONS = 128  # each holds a connection to the archive


class Adapter:
    """One config, serving any number of conversations."""

    def __init__(self, config: Config) -> None:
        if not isinstance(config, Config):
            raise ConfigError(f"config={config!r:.80}: pass a mosaic.Config")
        self.config = config
        self.config_for = lru_cache(RECENT_CONVERSATIONS)(self._config_for)

    def tool_schemas(self) -> list[dict[str, Any]]:
        """The name, description and parameters of each tool; none without an archive."""
        if self.config.archive is None:
            return []
        return [schema["function"] for schema in Tools(self.config).schemas()]

    def answer(self, conversation: str, tool: str, arguments: str | Mapping[str, Any]) -> str:
        return Tools(self.config_for(conversation)).handle(tool, arguments)

    def reserve(self, system: object, schemas: Sequence[Mapping[str, Any]]) -> int:
        """The tokens that a request spends outside its history."""
        prompt = [{"role": "system", "content": system}] if system else []
        return count_tokens(prompt, self.config, tools=schemas)

    def _config_for(self, conversation: str) -> Config:
        """The given archive's name is only a prefix, so no two conversations can share it."""
        if (archive := self.config.archive) is None:
            return self.config
        own = archive.for_conversation(f"{archive.conversation}/{conversation}")
        return replace(self.config, archive=own)


def function_schema(name: str, description: str | None, parameters: object) -> dict[str, Any]:
    """A tool as the chat API takes it, which is the longest of the providers' forms."""
    function = {"name": name, "description": description or "", "parameters": parameters}
    return {"type": "function", "function": function}
