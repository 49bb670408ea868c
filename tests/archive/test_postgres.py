import logging
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest
from builders import rounds
from stores import PASSWORD
from writer import WRITER, acknowledged

import mosaic
from mosaic.cli import main


def test_nothing_acknowledged_is_lost_when_the_database_crashes_mid_write(cluster):
    url, pipes = cluster.new_database(), {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    writers = [subprocess.Popen([*WRITER, url, str(n), "9999"], **pipes) for n in range(3)]
    firsts = [writer.stdout.readline() for writer in writers]
    with ThreadPoolExecutor(3) as pool:
        reading = pool.map(lambda writer: writer.stdout.read(), writers)
        cluster.crash()
        rests = list(reading)
    cluster.start()
    for n, writer in enumerate(writers):
        assert acknowledged(url, str(n), firsts[n] + rests[n]) > 0
        complaint = writer.communicate()[1].decode()
        assert ("ArchiveError" in complaint, PASSWORD in complaint) == (True, False)
    with mosaic.Archive(url) as store:
        assert store.check() == []


def test_a_call_fails_while_the_database_is_down_and_works_once_it_is_back(cluster, caplog):
    caplog.set_level(logging.DEBUG)
    with mosaic.Archive(cluster.new_database(), "chat") as archive:
        config, history = mosaic.Config(max_tokens=500, archive=archive), rounds(70)
        with ThreadPoolExecutor(8) as pool:  # so that many connections die
            list(pool.map(lambda n: archive.for_conversation(str(n)).add(history), range(8)))
        cluster.crash()
        try:
            with pytest.raises(mosaic.ArchiveError, match="the database is down"):
                mosaic.compress(history, config)
        finally:
            cluster.start()
        assert history == rounds(70)
        assert mosaic.restore(mosaic.compress(history, config), archive) == history
        assert PASSWORD not in caplog.text + repr(config)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda url: url.replace(PASSWORD, f"{PASSWORD}x"), "authentication failed"),
        (lambda url: url.replace("@/postgres", "@/missing"), '"missing" does not exist'),
        (lambda url: url.replace(PASSWORD, f"%zz{PASSWORD}"), "malformed"),
        (lambda url: url.replace(PASSWORD, f"a@{PASSWORD}"), "malformed"),
        (lambda url: url.replace(PASSWORD, f"1/{PASSWORD}"), "malformed"),
        (lambda url: f"{url}&password={PASSWORD}x", "authentication failed"),
        (lambda url: f"{url}&password=a&{PASSWORD}", "malformed"),
        (lambda url: url.replace("postgresql:", "postgresql+psycopg:"), "starts with"),
        (lambda url: Path(url), "starts with"),
        (lambda url: url.replace("@", ""), "malformed"),
        (lambda url: f"user=mosaic password={PASSWORD}", "starts with"),
    ],
)
def test_an_error_names_its_cause_and_never_the_password(cluster, caplog, capsys, spoil, cause):
    caplog.set_level(logging.DEBUG)
    url = spoil(cluster.url("postgres"))
    with pytest.raises(mosaic.MosaicError, match=cause) as raised:
        mosaic.Archive(url)
    assert main(["archive", "list", str(url)]) == 1
    shown = "".join(traceback.format_exception(raised.value)) + capsys.readouterr().err
    assert PASSWORD not in shown + caplog.text


def test_deleting_a_conversation_deletes_its_rows(cluster):
    with mosaic.Archive(url := cluster.new_database(), "chat") as archive:
        mosaic.compress(rounds(70), mosaic.Config(archive=archive))
        archive.delete()
    with psycopg.connect(url) as connection:
        query = "SELECT owner FROM mosaic_records UNION SELECT id FROM mosaic_owners"
        assert connection.execute(query).fetchall() == []


def test_an_archive_that_is_never_closed_lets_go_of_its_connections_quietly(cluster):
    program = (
        "import sys, mosaic\n"
        "for _ in range(110): mosaic.Archive(sys.argv[1]).conversations()\n"  # the server takes 100
        "kept = mosaic.Archive(sys.argv[1]); print(kept.conversations())"
    )
    run = subprocess.run(
        [sys.executable, "-c", program, cluster.new_database()], capture_output=True
    )
    assert (run.stdout, run.stderr) == (b"[]\n", b"")


def test_a_newer_format_is_refused(cluster):
    mosaic.Archive(url := cluster.new_database())
    with psycopg.connect(url) as connection:
        connection.execute("UPDATE mosaic_format SET version = 3")
    with pytest.raises(mosaic.ArchiveError, match="has archive format 3"):
        mosaic.Archive(url)


def test_a_missing_driver_names_its_extra(monkeypatch, tmp_path):
    monkeypatch.delitem(sys.modules, "mosaic.archive.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(mosaic.MosaicError, match=r"mosaic-compress\[postgres\]"):
        mosaic.Archive(f"postgresql:///none?host={tmp_path}")
