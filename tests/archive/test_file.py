import random
import resource
import sqlite3
import subprocess
import threading
import time
from contextlib import closing

import pytest
from builders import agent_run, rounds, user
from stores import in_a_child, letters
from writer import WRITER, acknowledged

import mosaic
from mosaic.measure.replay import live


def test_only_the_owner_can_read_it(tmp_path):
    assert mosaic.Archive(tmp_path / "a.db", "chat").path.stat().st_mode & 0o777 == 0o600


def other_database(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE people (name)")


def newer_archive(path):
    mosaic.Archive(path).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 3")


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
    with pytest.raises(mosaic.ArchiveError, match=r"theirs\.db (is not|has archive format 3)"):
        mosaic.Archive(path)
    assert (path.read_bytes(), path.stat().st_mode) == before
    assert list(tmp_path.iterdir()) == [path]


def test_nothing_of_a_deleted_conversation_remains_in_the_folder(tmp_path):
    rng, store = random.Random(0), mosaic.Archive(tmp_path / "a.db", embed=letters)
    histories = {"zanzibar": [], "kept": []}
    for _ in range(12):  # in turns, so that their rows share pages and move between them
        for name, history in histories.items():
            history += [user(f"{name}{rng.getrandbits(40):x} is here.") for _ in range(30)]
            mosaic.compress(
                history, mosaic.Config(max_tokens=300, archive=store.for_conversation(name))
            )
            store.for_conversation(name).update_vectors()
    store.close()
    with closing(sqlite3.connect(store.path)) as connection:
        rows = connection.execute("SELECT value FROM records WHERE owner = 1").fetchall()
    secrets = [value[:16] for (value,) in rows if len(value) >= 16] + [b"zanzibar"]
    before = store.path.read_bytes()
    store.for_conversation("zanzibar").delete()
    after = store.path.read_bytes()
    assert sum(secret in before for secret in secrets) > 700
    assert [secret for secret in secrets if secret in after] == []
    assert list(tmp_path.iterdir()) == [store.path]
    assert store.for_conversation("kept").export() == histories["kept"]


def test_a_flipped_bit_gives_the_exact_history_or_an_error(tmp_path):
    history, rng, path = rounds(40) + agent_run(12, lines=30)[1:], random.Random(0), tmp_path / "b"
    with mosaic.Archive(tmp_path / "a.db", "chat") as archive:
        config = mosaic.Config(max_tokens=1500, archive=archive)
        *_, (_, final) = live(history, lambda messages: mosaic.compress(messages, config))
    whole, refused, faults = archive.path.read_bytes(), 0, None
    for _ in range(500):
        flipped = bytearray(whole)
        flipped[rng.randrange(len(whole))] ^= 1 << rng.randrange(8)
        path.write_bytes(flipped)
        try:
            with mosaic.Archive(path, "chat") as damaged:
                faults = damaged.check()
                assert mosaic.restore(final, damaged) == history
                assert all(hit.text in damaged.read(hit.ref) for hit in damaged.search("job3", 200))
        except mosaic.ArchiveError:
            refused += 1
            assert faults != []
        faults = None
    assert refused > 20


def test_a_child_can_search_and_write_though_a_thread_held_the_file_at_the_fork(tmp_path):
    archive, inside = mosaic.Archive(tmp_path / "a.db", "chat"), threading.Event()
    archive.add(rounds(3))

    def slow_keys():
        inside.set()
        time.sleep(0.3)
        yield "cut"

    holder = threading.Thread(target=archive.find, args=[slow_keys()])
    holder.start()
    inside.wait()
    assert in_a_child(lambda: archive.add(rounds(5)) or archive.search("gardening"))
    holder.join()
    assert archive.export() == rounds(5)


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
