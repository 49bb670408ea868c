"""Signed thinking on models that bind it to all that came before."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from mosaic.messages.anthropic import binds_thinking, dropping_stale_thinking
from mosaic.messages.request import Request
from mosaic.messages.shape import Shape
from mosaic.messages.view import Message
from mosaic.notes.seal import looks_sealed
from mosaic.notes.stubs import stub_ref
from mosaic.tokens.meter import Entry


class Binding(NamedTuple):
    refuses_stale: bool = False
    # What asks the provider to drop stale blocks instead, where the request can carry it.
    fields: Message | None = None
    headers: dict[str, str] | None = None

    @staticmethod
    def of(request: Request, shape: Shape | None, headers: Mapping[str, str] | None) -> "Binding":
        if not (request.body and binds_thinking(request.model)):
            return _UNBOUND
        speaks = shape is not None and shape.name == "anthropic"
        asking = dropping_stale_thinking(request.body, headers) if speaks else None
        return Binding(False, *asking) if asking else Binding(True)


_UNBOUND = Binding()


def may_be_stale(entries: Iterable[Entry]) -> bool:
    """Whether any thinking comes after something that mosaic wrote."""
    changed = False
    for seen, *_ in entries:
        if changed and seen.signed:
            return True
        changed = changed or looks_sealed(seen.text)
        changed = changed or any(stub_ref(result) is not None for result in seen.results)
    return False
