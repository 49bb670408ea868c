import asyncio

import pytest

from mosaic.model import endpoint, sending


@pytest.fixture(autouse=True)
def isolated(monkeypatch):
    """The developer's keys and proxies play no part."""
    for variable in (*(p.key_env for p in endpoint.PROVIDERS), endpoint.OTHER_KEY):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def waits(monkeypatch):
    """The pauses between attempts, recorded instead of taken."""
    seconds = []

    async def record(wait_s):
        seconds.append(wait_s)

    monkeypatch.setattr(sending, "sleep", record)
    return seconds


@pytest.fixture(params=["sync", "async"])
def chat(request):
    if request.param == "sync":
        return lambda model, messages, **options: model.chat(messages, **options)
    return lambda model, messages, **options: asyncio.run(model.achat(messages, **options))
