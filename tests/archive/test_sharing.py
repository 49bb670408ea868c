"""Many writers on one store."""

import os
import random
import signal
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

from builders import agent_run, rounds
from stores import in_a_child
from writer import WRITER, acknowledged, serve, write

import mosaic


def test_nothing_acknowledged_is_lost_when_writers_are_killed(location):
    rng, checked = random.Random(0), 0
    for name in map(str, range(int(os.environ.get("MOSAIC_TEST_KILLS", "4")))):
        with subprocess.Popen([*WRITER, location, name, "9999"], stdout=subprocess.PIPE) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.random() / 20)
            writer.send_signal(signal.SIGKILL)
            checked += acknowledged(location, name, first + writer.stdout.read())
    assert checked >= 4
    with mosaic.Archive(location) as store:
        assert store.check() == []


def test_four_processes_and_eight_threads_share_a_store(location):
    processes = [
        subprocess.Popen([*WRITER, location, f"p{n % 2}", "6"], stdout=subprocess.PIPE)
        for n in range(4)
    ]
    with mosaic.Archive(location, "threads") as archive, ThreadPoolExecutor(8) as pool:
        outputs = list(pool.map(lambda _: "".join(write(archive, 6)).encode(), range(8)))
    assert [acknowledged(location, "threads", output) for output in outputs] == [6] * 8
    assert [
        acknowledged(location, f"p{n % 2}", p.communicate()[0]) for n, p in enumerate(processes)
    ] == [6] * 4


def test_two_processes_in_turn_send_what_one_would_and_pay_for_no_summary_twice(location):
    history = rounds(30) + agent_run(25, lines=12)[1:]
    requests = [history[: n + 1] for n, m in enumerate(history) if m["role"] != "assistant"]
    spawn = get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as first, ProcessPoolExecutor(1, spawn) as second:
        alone = [first.submit(serve, location, "alone", one).result() for one in requests]
        in_turn = [
            (first, second)[n % 2].submit(serve, location, "in turn", one).result()
            for n, one in enumerate(requests)
        ]
    assert in_turn == alone
    summarised = [text for _, texts in in_turn for text in texts]
    assert len(set(summarised)) == len(summarised) > 2


def test_a_forked_child_and_its_parent_both_go_on(archive):
    archive.add(rounds(1))
    assert in_a_child(lambda: archive.add(rounds(2)) or archive.close() or True)
    assert archive.export() == rounds(2)
