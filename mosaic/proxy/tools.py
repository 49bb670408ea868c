"""The archive's tools over MCP, for one conversation or for all that one run may search."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from mosaic.archive import Archive, Hit, Tools
from mosaic.archive.location import Location
from mosaic.config import Config
from mosaic.errors import ArchiveError
from mosaic.proxy.filing import number_in
from mosaic.proxy.index import Index, Place
from mosaic.tokens.estimate import estimate

SPARE = 8  # times the budget is searched, since the hits past a run's share are dropped


class RunArchive(Archive):
    """A run's conversations, each only as far as the run has held it.

    A plain reference is to the one that spoke last. Any other's ends in @ and its name.
    """

    def __init__(self, location: Location, run: str) -> None:
        super().__init__(location, run)
        self._archive, self._index = Archive(location), Index(self)

    def search(self, query: str, max_tokens: int = 2000, **_: Any) -> list[Hit]:
        places = self._index.granted(self.conversation)
        lists = [self._hits(place, query, max_tokens, place is places[0]) for place in places]
        hits, seen = [], set()
        for hit in filter(None, chain.from_iterable(zip_longest(*lists))):
            if hit.text not in seen and (cost := estimate(f"{hit}\n")) <= max_tokens:
                hits.append(hit)
                seen.add(hit.text)
                max_tokens -= cost
        return hits

    def read(self, ref: str) -> str:
        ref, _, name = ref.strip().lower().partition("@")
        places = self._index.granted(self.conversation)
        place = next((place for place in places if name in ("", place.conversation)), None)
        if place is None:
            raise ArchiveError("Nothing of that conversation is archived: all of it is shown.")
        if ref != "contents" and not _covers(place, ref):
            raise ArchiveError(f"There is no {ref!r:.40}: use one like m12, c3 or contents.")
        text = self._archive.for_conversation(place.conversation).read(ref)
        if ref != "contents":
            return text
        others = [f"Also archived: contents@{p.conversation}" for p in places if p is not place]
        return "\n".join([line for line in text.splitlines() if _covers(place, line)] + others)

    def _hits(self, place: Place, query: str, max_tokens: int, plain: bool) -> Iterator[Hit]:
        archive = self._archive.for_conversation(place.conversation)
        # The first search cuts a long best passage to fit; the second reaches past dropped hits.
        for budget in (max_tokens, SPARE * max_tokens):
            hits = archive.search(query, budget, labelled=True)
            kept = [hit for hit in hits if _covers(place, hit.ref)]
            for hit in kept:
                yield hit if plain else replace(hit, ref=f"{hit.ref}@{place.conversation}")
            if len(kept) == len(hits):
                return


def _covers(place: Place, ref: str) -> bool:
    return 0 < number_in(ref) <= (place.messages if ref.startswith("m") else place.chapters)


def server_for(archive: Archive, max_tokens: int | None) -> MCPServer:
    tools = Tools(Config(max_tokens=max_tokens, archive=archive))
    server = MCPServer("mosaic", log_level="WARNING")

    def answer(name: str, **arguments: object) -> str:
        try:
            return tools.handle(name, arguments)
        except ArchiveError as error:
            raise ToolError(str(error)) from error

    def search_history(
        query: Annotated[str, Field(description="A question, or an exact name or path.")],
    ) -> str:
        return answer("search_history", query=query)

    def read_history(
        ref: Annotated[str, Field(description="Like m12 or c3, or contents to list chapters.")],
        offset: Annotated[int, Field(description="The character to start from.")] = 0,
    ) -> str:
        return answer("read_history", ref=ref, offset=offset)

    descriptions = {tool["name"]: tool["description"] for tool in tools.schemas("anthropic")}
    for tool in (search_history, read_history):
        server.add_tool(
            tool,
            description=descriptions[tool.__name__],
            annotations=ToolAnnotations(read_only_hint=True),  # or `codex exec` cancels the call
            meta={"anthropic/alwaysLoad": True},
            structured_output=False,  # or Claude Code shows the model escaped JSON
        )
    return server
