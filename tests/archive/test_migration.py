"""The files in format-1 were written by the release that had that format."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from builders import rounds, user

import mosaic

FOLDER = Path(__file__).with_name("format-1")
MANY = json.loads((FOLDER / "many.json").read_text())
# Dies at a given statement of the migration. The tiny cache makes it write to the file early.
DYING = """
import itertools, os, signal, sqlite3, sys
import mosaic

def connect(*arguments, real=sqlite3.connect, **options):
    connection, count = real(*arguments, **options), itertools.count()
    connection.execute("PRAGMA cache_size = 1")
    def watch(statement):
        if statement.lstrip().startswith(sys.argv[2]) and next(count) == int(sys.argv[3]):
            os.kill(os.getpid(), signal.SIGKILL)
    connection.set_trace_callback(watch)
    return connection

sqlite3.connect = connect
mosaic.Archive(sys.argv[1])
"""


@pytest.fixture
def path(tmp_path):
    return shutil.copy(FOLDER / "many.sqlite", tmp_path)


def assert_whole(path):
    with mosaic.Archive(path) as store:
        assert (store.conversations(), store.check()) == (list(MANY), [])
        for name, stored in MANY.items():
            archive = store.for_conversation(name)
            assert mosaic.restore(stored["compressed"], archive) == stored["original"]
            assert archive.export() == stored["original"]
            assert archive.read("contents") == stored["contents"]
            assert archive.search(stored["query"])[0].ref == stored["best"]


def test_an_archive_and_a_history_of_format_1_still_open(tmp_path):
    stored = json.loads((FOLDER / "histories.json").read_text())
    archive = mosaic.Archive(shutil.copy(FOLDER / "archive.sqlite", tmp_path), "chat")
    assert "5433" in archive.search("staging port")[0].text
    config = mosaic.Config(max_tokens=1200, archive=archive)
    continued = mosaic.compress(stored["compressed"] + rounds(50), config)
    assert mosaic.restore(continued, archive) == stored["original"] + rounds(50)
    archive.delete()
    assert b"5433" not in archive.path.read_bytes()


def test_every_conversation_opens_whole_and_goes_on(path):
    assert_whole(path)
    for name, stored in MANY.items():
        archive = mosaic.Archive(path, name)
        continued = mosaic.compress(
            stored["compressed"] + rounds(70), mosaic.Config(archive=archive)
        )
        assert mosaic.restore(continued, archive) == stored["original"] + rounds(70)


@pytest.mark.parametrize(
    "moment",
    [("INSERT INTO records", "150"), ("DROP TABLE", "5"), ("COMMIT", "0"), ("VACUUM", "0")],
)
def test_a_migration_that_is_killed_loses_nothing(path, moment):
    run = subprocess.run([sys.executable, "-c", DYING, path, *moment])
    assert run.returncode == -signal.SIGKILL
    assert Path(path).read_bytes() != (FOLDER / "many.sqlite").read_bytes()
    assert_whole(path)


def test_a_round_removed_from_an_old_history_is_an_error(path):
    compressed = MANY["thinking"]["compressed"]
    at = compressed.index(user("q9"))
    with pytest.raises(mosaic.ArchiveError, match="cannot be told for sure"):
        mosaic.restore(compressed[:at] + compressed[at + 2 :], mosaic.Archive(path, "thinking"))


@pytest.mark.parametrize(
    ("spoiling", "record"),
    [
        ("UPDATE messages SET body = (SELECT max(body) FROM messages)", "m1"),
        ("UPDATE chapters SET messages = '[2]'", "c1"),
    ],
)
def test_damage_from_before_the_migration_is_found_and_spares_the_rest(path, spoiling, record):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(f"{spoiling} WHERE id = (1 << 32) + 1")
    store = mosaic.Archive(path)
    assert f"conversation \"thinking\": record '{record}' is damaged" in store.check()
    with pytest.raises(mosaic.ArchiveError, match="is damaged"):
        mosaic.restore(MANY["thinking"]["compressed"], store.for_conversation("thinking"))
    assert store.for_conversation("default").export() == MANY["default"]["original"]
