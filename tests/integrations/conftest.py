import pytest
from scenario import CAP, Summariser

import mosaic


@pytest.fixture
def archived(tmp_path):
    with mosaic.Archive(tmp_path / "memory.db") as archive:
        yield mosaic.Config(max_tokens=CAP, call_llm=Summariser(), archive=archive)


@pytest.fixture
def unarchived():
    return mosaic.Config(max_tokens=CAP, call_llm=Summariser())
