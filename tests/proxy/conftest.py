import pytest
from provider_mock import Provider
from proxy_harness import Served
from stores import cluster, location  # noqa: F401


@pytest.fixture
def provider():
    server = Provider()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def serve(provider):
    """Starts `mosaic serve` in front of the provider."""
    started = []

    def start(*flags, upstream=provider.url, **options):
        started.append(Served(upstream, *flags, **options))
        return started[-1]

    yield start
    for served in started:
        served.stop()
