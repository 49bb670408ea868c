import json
import re
from pathlib import Path

import pytest

import mosaic

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("[cr]*/README.md")]


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/archive.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    scope = {}
    exec("\n".join(blocks), scope)
    assert scope["messages"]


def test_links_between_pages_resolve():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\(([^):#]+)[#)]", page.read_text())
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_the_example_of_the_notes_is_what_mosaic_writes():
    messages = json.loads((ROOT / "docs/examples/run.json").read_text())
    notes = mosaic.compress(messages, mosaic.Config(max_tokens=1900))[0]["content"]
    assert notes in (ROOT / "docs/notes.md").read_text()
