import json
from pathlib import Path

import pytest
from builders import agent_run, rounds, save, user

import mosaic


def test_what_compress_archives_can_be_searched_read_exported_and_deleted(run):
    history = [*agent_run(20), user("Lone \ud83d surrogate.")]
    run(
        "compress",
        save("a.json", history),
        "--max-tokens",
        1500,
        "--archive",
        "m.db",
        "-o",
        "b.json",
    )
    assert mosaic.restore(mosaic.load("b.json")[0].messages, mosaic.Archive("m.db")) == history
    hit = json.loads(run("search", "m.db", "job7 worker", "--json")[1])[0]
    assert hit["text"].startswith("job7 worker")
    assert hit["text"] in run("search", "m.db", "--read", hit["ref"])[1]
    read = json.loads(run("search", "m.db", "--read", hit["ref"], "--json")[1])
    assert hit["text"] in read["text"]
    assert json.loads(run("search", "m.db", "--list", "--json")[1]) == ["default"]
    assert json.loads(run("search", "m.db", "--export")[1]) == history
    assert run("search", "m.db", "--delete")[0] == 1
    assert run("search", "m.db", "--delete", "--conversation", "default")[0] == 0
    assert run("search", "m.db", "--list")[1].strip() == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["search", "missing.db", "x"], "missing.db is no archive"),
        (["analyze", "a.json", "--counter", "nope"], "'nope' is unknown"),
    ],
)
def test_an_error_names_its_cause_and_writes_nothing(run, arguments, cause):
    save("a.json", rounds(3))
    status, out, err = run(*arguments)
    assert (status, out, cause in err) == (1, "", True)
    assert [path.name for path in Path().iterdir()] == ["a.json"]
