import json
from pathlib import Path

import pytest
from builders import agent_run, in_shape, log_text, rounds, user

import mosaic
from mosaic.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run


def save(name, document):
    Path(name).write_text(json.dumps(document))
    return name


def test_compress_keeps_a_requests_shape_and_counts_its_system_prompt(run):
    messages = [user("Go.")]
    for n in range(20):
        messages += in_shape("anthropic", n, "Reading.", "", [("a", log_text(20))])
    body = {"model": "m", "system": "word " * 1000, "messages": messages}
    _, out, _ = run("compress", save("a.json", body), "--max-tokens", 2500)
    result = json.loads(out)
    assert result | {"messages": messages} == body
    assert result["messages"][-1] == messages[-1]
    assert mosaic.count_tokens(result["messages"]) <= 1500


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
    assert json.loads(run("search", "m.db", "--export")[1]) == history
    assert run("search", "m.db", "--delete")[0] == 1
    assert run("search", "m.db", "--delete", "--conversation", "default")[0] == 0
    assert run("search", "m.db", "--list")[1].strip() == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["search", "missing.db", "x"], "missing.db is no archive"),
        (["compress", "missing.json"], "missing.json"),
        (["compress", "a.json", "-o", "a.json"], "overwrite the input"),
        (["compress", "a.json", "--index", 2], "--index 1 to 1"),
        (["compress", "a.json", "--max-tokens", 5], "raise max_tokens"),
        (["analyze", "a.json", "--counter", "nope"], "'nope' is unknown"),
    ],
)
def test_an_error_names_its_cause_and_writes_nothing(run, arguments, cause):
    save("a.json", rounds(3))
    status, out, err = run(*arguments)
    assert (status, out, cause in err) == (1, "", True)
    assert [path.name for path in Path().iterdir()] == ["a.json"]


def test_compress_neither_mixes_conversations_nor_overwrites_an_archive(run):
    run("compress", save("a.json", rounds(70)), "--archive", "m.db", "-o", "short.json")
    assert run("compress", "short.json", "--archive", "m.db")[0] == 0
    assert "--conversation" in run("compress", save("b.json", rounds(3, 9)), "--archive", "m.db")[2]
    assert "is a database" in run("compress", "b.json", "-o", "m.db")[2]
    assert mosaic.Archive("m.db").export() == rounds(70)
