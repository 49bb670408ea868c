import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from builders import agent_run, rounds, user
from writer import acknowledged, write

import mosaic

WRITER = [sys.executable, str(Path(__file__).with_name("writer.py"))]


def test_only_the_owner_can_read_it(tmp_path):
    assert mosaic.Archive(tmp_path / "a.db").path.stat().st_mode & 0o777 == 0o600


def other_database(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE people (name)")


def newer_archive(path):
    mosaic.Archive(path).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 2")


@pytest.mark.parametrize(
    "make",
    [
        lambda p: p.write_text("my notes " * 99),
        lambda p: p.write_text("\n"),
        other_database,
        newer_archive,
    ],
)
def test_a_foreign_or_newer_file_is_refused_by_name_and_untouched(tmp_path, make):
    path = tmp_path / "theirs.db"
    make(path)
    before = path.read_bytes(), path.stat().st_mode
    with pytest.raises(mosaic.ArchiveError, match=r"theirs\.db (is not|has archive format 2)"):
        mosaic.Archive(path)
    assert (path.read_bytes(), path.stat().st_mode) == before
    assert list(tmp_path.iterdir()) == [path]


def test_deleting_a_conversation_erases_it_and_no_other(tmp_path):
    kept, secret = (mosaic.Archive(tmp_path / "a.db", name) for name in ("kept", "secret"))
    kept.add(rounds(5))
    mosaic.compress([user("zanzibar"), *rounds(70)], mosaic.Config(archive=secret))
    assert kept.conversations() == ["kept", "secret"]
    secret.delete()
    assert (kept.conversations(), kept.export(), secret.export()) == (["kept"], rounds(5), [])
    assert kept.search("gardening")
    assert b"zanzibar" not in kept.path.read_bytes()


def test_nothing_acknowledged_is_lost_when_writers_are_killed(tmp_path):
    rng, checked = random.Random(0), 0
    for name in map(str, range(int(os.environ.get("MOSAIC_TEST_KILLS", "8")))):
        with subprocess.Popen(
            [*WRITER, tmp_path / "a.db", name, "9999"], stdout=subprocess.PIPE
        ) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.random() / 20)
            writer.send_signal(signal.SIGKILL)
            checked += acknowledged(tmp_path / "a.db", name, first + writer.stdout.read())
    assert checked >= 8


def test_four_processes_and_eight_threads_share_one_file(tmp_path):
    path = tmp_path / "a.db"
    processes = [
        subprocess.Popen([*WRITER, path, f"p{n % 2}", "6"], stdout=subprocess.PIPE)
        for n in range(4)
    ]
    archive = mosaic.Archive(path, "threads")
    with ThreadPoolExecutor(8) as pool:
        outputs = list(pool.map(lambda _: "".join(write(archive, 6)).encode(), range(8)))
    assert [acknowledged(path, "threads", output) for output in outputs] == [6] * 8
    assert [
        acknowledged(path, f"p{n % 2}", p.communicate()[0]) for n, p in enumerate(processes)
    ] == [6] * 4


def test_a_full_disk_raises_and_loses_nothing(tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    path = tmp_path / "a.db"
    run = subprocess.run(
        [*WRITER, path, "full", "9999"], capture_output=True, preexec_fn=limit_file_size
    )
    assert b"ArchiveError" in run.stderr
    assert acknowledged(path, "full", run.stdout) > 0
    archive = mosaic.Archive(path, "later")
    output = mosaic.compress(agent_run(20), mosaic.Config(max_tokens=900, archive=archive))
    assert mosaic.restore(output, archive) == agent_run(20)


def test_an_archive_and_a_history_of_format_1_still_open(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "stored")
    stored = json.loads((folder / "histories.json").read_text())
    archive = mosaic.Archive(folder / "archive.sqlite", "chat")
    assert "5433" in archive.search("staging port")[0].text
    config = mosaic.Config(max_tokens=1200, archive=archive)
    continued = mosaic.compress(stored["compressed"] + rounds(50), config)
    assert mosaic.restore(continued, archive) == stored["original"] + rounds(50)
    archive.delete()
    assert b"5433" not in archive.path.read_bytes()
