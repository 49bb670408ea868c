import json
import os
import resource
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from builders import agent_run, in_shape, log_text, rounds, save, user

import mosaic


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


def test_compress_neither_mixes_conversations_nor_overwrites_an_archive(run):
    run("compress", save("a.json", rounds(70)), "--archive", "m.db", "-o", "short.json")
    assert run("compress", "short.json", "--archive", "m.db")[0] == 0
    assert "--conversation" in run("compress", save("b.json", rounds(3, 9)), "--archive", "m.db")[2]
    assert "is a database" in run("compress", "b.json", "-o", "m.db")[2]
    assert mosaic.Archive("m.db").export() == rounds(70)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.json"], "missing.json"),
        (["a.json", "-o", "a.json"], "overwrite the input"),
        (["a.json", "--conversation", "chat"], "give --archive"),
        (["a.json", "--archive", ":memory:"], "must outlive"),
        (["a.json", "--archive=~/new.db", "-o", "new.db"], "is the archive"),
        (["a.json", "--index", 2], "--index 1 to 1"),
        (["a.json", "--max-tokens", 5], "raise max_tokens"),
    ],
)
def test_an_error_names_its_cause_and_writes_nothing(run, arguments, cause, monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    save("a.json", rounds(3))
    status, out, err = run("compress", *arguments)
    assert (status, out, cause in err) == (1, "", True)
    assert [path.name for path in Path().iterdir()] == ["a.json"]


@pytest.mark.parametrize(
    ("key", "prompt"), [("input", "instructions"), ("history", "system_prompt")]
)
def test_the_whole_body_counts_whatever_its_keys(run, key, prompt):
    body = {prompt: "word " * 1000, "tools": "word " * 500, key: rounds(100)}
    status, out, _ = run("compress", save("a.json", body), "--max-tokens", 2500)
    assert (status, json.loads(out) | {key: body[key]}) == (0, body)
    assert 0 < mosaic.count_tokens(json.loads(out)[key]) <= 1000


def on_a_full_disk(*arguments, unbuffered=""):
    with Path("stdout").open("wb") as stdout:
        return subprocess.run(
            [sys.executable, "-B", "-m", "mosaic", *arguments],
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", [["compress"], ["analyze"], ["analyze", "--json"]])
def test_output_that_is_cut_off_is_an_error(run, command, unbuffered):
    done = on_a_full_disk(*command, save("a.json", rounds(3)), unbuffered=unbuffered)
    assert (done.returncode, done.stderr.count(b"File too large")) == (1, 1)


def test_a_file_that_is_cut_off_leaves_the_old_one_and_nothing_else(run):
    done = on_a_full_disk("compress", save("a.json", rounds(9)), "-o", save("b.json", "old"))
    assert (done.returncode, Path("b.json").read_text()) == (1, '"old"')
    assert {path.name for path in Path().iterdir()} == {"a.json", "b.json", "stdout"}


@pytest.mark.parametrize(
    ("folder", "given", "before", "expected"),
    [
        (0o755, 0o644, None, 0o644),
        (0o755, 0o600, None, 0o600),
        (0o755, 0o640, None, 0o600),
        (0o700, 0o644, None, 0o600),
        (0o755, 0o600, 0o644, 0o600),
        (0o755, 0o644, 0o600, 0o600),
    ],
)
def test_the_output_is_no_more_readable_than_the_input(run, folder, given, before, expected):
    umask = os.umask(0o022)
    Path("in").mkdir(folder)
    Path(save("in/a.json", agent_run(9))).chmod(given)
    if before:
        Path("b.json").touch(before)
    run("compress", "in/a.json", "-o", "b.json", "--archive", "m.db")
    os.umask(umask)
    assert stat.S_IMODE(Path("b.json").stat().st_mode) == expected
    assert stat.S_IMODE(Path("m.db").stat().st_mode) | expected == expected
