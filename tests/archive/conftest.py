import pytest
from stores import cluster, location  # noqa: F401

import mosaic


@pytest.fixture
def archive(location):  # noqa: F811
    with mosaic.Archive(location, conversation="chat") as opened:
        yield opened
