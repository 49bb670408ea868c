import io
import json
import sys
from pathlib import Path

import pytest
from builders import rounds

import mosaic
from mosaic.bench.scenarios import agent
from mosaic.cli import main

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "chat.json"


@pytest.fixture
def analyze(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(["analyze", *map(str, arguments)]), *capsys.readouterr())


def save(name, document):
    Path(name).write_text(json.dumps(document))
    return name


def test_it_compares_strategies_and_gives_a_config_line(analyze):
    status, out, _ = analyze(EXAMPLE, "--json")
    report = json.loads(out)
    scores = {(row["budget"], row["strategy"]): row for row in report["strategies"]}
    advice = report["recommendation"]
    assert status == 0
    assert report["conversations"][0]["tokens_in"] == sum(report["tokens"].values())
    assert report["conversations"][0]["ratio"] > 0
    assert scores[4000, "mosaic"]["asks"] > scores[4000, "batched"]["asks"]
    assert eval(advice["config"]) == mosaic.Config(max_tokens=advice["max_tokens"])


def test_several_conversations_get_intervals(analyze):
    for seed in range(3):
        save(f"{seed}.json", agent.generate(40, seed).messages)
    rows = json.loads(analyze(".", "--budgets", 2000, "--json")[1])["strategies"]
    sliding = next(row for row in rows if row["strategy"] == "sliding")
    low, high = sliding["intervals"]["edits"]
    assert low < sliding["edits"] < high


def test_the_table_has_all_five_measures(analyze):
    heading = next(line for line in analyze(EXAMPLE)[1].splitlines() if "Strategy" in line)
    assert heading.split()[-5:] == ["Edits", "Asks", "Answers", "Ids", "Cost"]


def test_it_reads_standard_input_and_says_when_nothing_is_due(analyze, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(rounds(3)).encode())))
    status, out, _ = analyze("-")
    assert (status, "nothing is due" in out) == (0, True)


def test_a_broken_file_is_named_and_does_not_stop_the_folder(analyze):
    save("good.json", rounds(3))
    Path("bad.json").write_text("{oops")
    status, out, err = analyze(".")
    assert (status, "good" in out, "bad.json" in err) == (1, True, True)


def test_a_title_cannot_reach_the_terminal_as_control_or_markup(analyze):
    chat = {"name": "\x1b[2J[/b]", "chat_messages": [{"sender": "human", "text": "Hi"}]}
    assert "\\x1b[2J[/b]" in analyze(save("a.json", [chat]))[1]


def test_the_price_and_the_floors_are_the_users(analyze):
    arguments = "--price", "15", "--floor", "asks=0.5", "--json"
    details = " ".join(json.loads(analyze(EXAMPLE, *arguments)[1])["recommendation"]["details"])
    assert "at $15 a million" in details and "floor of 50%" in details


@pytest.mark.parametrize("option", ["--floor=edits=80", "--floor=speed=1", "--price=nan"])
def test_a_bad_floor_or_price_is_misuse(analyze, option):
    with pytest.raises(SystemExit, match="2"):
        analyze(EXAMPLE, option)
