import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

import mosaic

SHARED = Path(__file__).parents[2] / "shared"

os.environ.update(LANGSMITH_TRACING="false", OPENAI_AGENTS_DISABLE_TRACING="1")
settings.register_profile(
    "seeded",
    derandomize=True,
    phases=[Phase.generate],  # shrinking a long history takes minutes
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def shared():
    """The folder of public test data, which is not part of the repository."""
    if not SHARED.is_dir():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("needs the public test data in ../shared")
    return SHARED


@pytest.fixture
def o200k(shared, monkeypatch):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(shared / "tiktoken"))
    return "o200k_base"


@pytest.fixture(autouse=True)
def fresh_memory():
    """No test goes on from a cut that another one made."""
    mosaic.forget()
