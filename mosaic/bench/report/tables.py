"""The job that writes a study's Parquet and Markdown files."""

import re

from mosaic.bench.report.columns import Table
from mosaic.bench.report.frames import read_frames
from mosaic.bench.report.views import views
from mosaic.files import write

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~]")


def write_tables(
    inputs: list[str], parquet: str, markdown: str, study: str, heavy_budget: int
) -> None:
    frames = read_frames(inputs)
    write(parquet, frames[study if study in frames else "sweep"].to_parquet(index=False))
    write(markdown, "\n".join(map(_section, views(frames, heavy_budget))))


def _section(view: Table) -> str:
    table = view.table.map(_literal).to_markdown(index=False, disable_numparse=True)
    return f"## {_literal(view.title)}\n\n{view.caption}\n\n{table}\n"


def _literal(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return _MARKUP.sub(r"\\\g<0>", printable)
