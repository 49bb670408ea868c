"""The status page."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mosaic.proxy.conversations import PRICES, Size
from mosaic.proxy.shortener import Shortener

WIDTH, HEIGHT = 1000, 100
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
)


class Chart(NamedTuple):
    top: int
    whole: str
    sent: str
    cuts: list[float]


def page(shortener: Shortener) -> bytes:
    conversations = shortener.conversations
    recent = [(one, list(one.sizes)) for one in conversations.newest_first()]
    return (
        _TEMPLATES.get_template("status.jinja")
        .render(
            total=conversations.tally,
            troubles=conversations.troubles(),
            prices=PRICES,
            dry_run=shortener.dry_run,
            conversations=[(one, sizes, _chart(sizes)) for one, sizes in recent if sizes],
        )
        .encode(errors="replace")
    )


def _chart(sizes: Sequence[Size]) -> Chart:
    sizes = sizes if len(sizes) > 1 else [*sizes, *sizes]
    top = max(max(size.tokens_in, size.tokens_out, 1) for size in sizes)
    xs = [round(WIDTH * n / (len(sizes) - 1), 1) for n in range(len(sizes))]

    def line(values: list[int]) -> str:
        points = zip(xs, values, strict=True)
        return " ".join(f"{x},{HEIGHT * (1 - value / top):.1f}" for x, value in points)

    whole, sent = [size.tokens_in for size in sizes], [size.tokens_out for size in sizes]
    cuts = [x for x, size in zip(xs, sizes, strict=True) if size.cut]
    return Chart(top, line(whole), line(sent), cuts)
