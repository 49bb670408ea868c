"""A real PostgreSQL of the tests' own, and what the tests of both stores share."""

import os
import shutil
import signal
import subprocess
import warnings
from pathlib import Path
from string import ascii_lowercase
from tempfile import mkdtemp
from uuid import uuid4

import psycopg
import pytest

STORES = ("sqlite", "postgres")
PASSWORD = "hunter2secret"


class Cluster:
    """Listens only on a socket in its own folder."""

    def __init__(self, programs):
        self.programs, self.folder = Path(programs), Path(mkdtemp(prefix="mosaic-pg-"))
        self.user = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        (self.folder / "password").write_text(PASSWORD)
        self._run("initdb", "--no-sync", "-U", "mosaic", "-A", "password", "--pwfile", "password")
        self.start()

    def start(self):
        options = f"-c listen_addresses= -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)

    def crash(self):
        """Stops without a checkpoint, so the next start has to recover."""
        self._run("pg_ctl", "stop", "--wait", "-m", "immediate")

    def url(self, database, password=PASSWORD):
        return f"postgresql://mosaic:{password}@/{database}?host={self.folder}"

    def new_database(self):
        name = f"d{uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)


@pytest.fixture(scope="session")
def cluster():
    found = shutil.which("pg_config")
    programs = subprocess.check_output([found, "--bindir"], text=True).strip() if found else ""
    if not Path(programs, "initdb").exists():
        stop = pytest.fail if os.environ.get("MOSAIC_TEST_POSTGRES") else pytest.skip
        stop("needs a PostgreSQL server's programs, where pg_config says that they are")
    running = Cluster(programs)
    yield running
    running.crash()
    shutil.rmtree(running.folder)


@pytest.fixture(params=STORES)
def location(request):
    return new_location(request, request.param)


def new_location(request, store):
    if store == "postgres":
        return request.getfixturevalue("cluster").new_database()
    return str(request.getfixturevalue("tmp_path_factory").mktemp("store") / "memory.db")


def letters(texts):
    """An embedding under which anagrams mean the same, though they share no word."""
    return [[text.lower().count(letter) for letter in ascii_lowercase] for text in texts]


def in_a_child(action):
    """Whether the action gives something true in a forked process, and does not hang."""
    with warnings.catch_warnings(action="ignore"):  # newer Pythons warn of forking beside threads
        pid = os.fork()
    if pid == 0:
        status = 1
        try:
            signal.alarm(30)
            status = 0 if action() else 1
        finally:
            os._exit(status)
    return os.waitpid(pid, 0)[1] == 0
