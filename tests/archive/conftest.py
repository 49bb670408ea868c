import os
import shutil
import subprocess
from pathlib import Path

import pytest
from stores import STORES, Cluster, new_location

import mosaic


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


@pytest.fixture
def archive(location):
    with mosaic.Archive(location, conversation="chat") as opened:
        yield opened
