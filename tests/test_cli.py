import io
import json
import sys
from pathlib import Path

import pytest
from builders import agent_run, rounds, user

import mosaic
from mosaic.cli import main

EXAMPLE = Path(__file__).parents[1] / "docs" / "examples" / "chat.json"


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


def test_analyze_compares_strategies_and_gives_a_config_line(run):
    status, out, _ = run("analyze", EXAMPLE, "--json")
    report = json.loads(out)
    scores = {(row["budget"], row["strategy"]): row for row in report["strategies"]}
    assert status == 0
    assert report["conversations"][0]["tokens_in"] == sum(report["tokens"].values())
    assert report["conversations"][0]["ratio"] > 0
    assert scores[4000, "mosaic"]["identifiers"] > scores[4000, "batched"]["identifiers"]
    assert eval(report["recommendation"]["config"]) == mosaic.Config(max_tokens=4000)


def test_analyze_reads_standard_input_and_says_when_nothing_is_due(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(rounds(3)).encode())))
    status, out, _ = run("analyze", "-")
    assert (status, "nothing is due" in out) == (0, True)


def test_a_broken_file_is_named_and_does_not_stop_the_folder(run):
    save("good.json", rounds(3))
    Path("bad.json").write_text("{oops")
    status, out, err = run("analyze", ".")
    assert (status, "good" in out, "bad.json" in err) == (1, True, True)


def test_a_title_cannot_reach_the_terminal_as_control_or_markup(run):
    chat = {"name": "\x1b[2J[/b]", "chat_messages": [{"sender": "human", "text": "Hi"}]}
    _, out, _ = run("analyze", save("a.json", [chat]))
    assert "\\x1b[2J[/b]" in out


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
        (["analyze", "a.json", "--counter", "nope"], "'nope' is unknown"),
    ],
)
def test_an_error_names_its_cause_and_writes_nothing(run, arguments, cause):
    save("a.json", rounds(3))
    status, out, err = run(*arguments)
    assert (status, out, cause in err) == (1, "", True)
    assert [path.name for path in Path().iterdir()] == ["a.json"]
