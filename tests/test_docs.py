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


def test_links_to_headings_resolve():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.+)", page.read_text())
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    links = [
        (page.parent / path if path else page, anchor)
        for page in PAGES
        for path, anchor in re.findall(r"\]\(([^):#]*)#([^)]+)\)", page.read_text())
    ]
    assert links
    assert [link for link in links if link[1] not in anchors(link[0])] == []
