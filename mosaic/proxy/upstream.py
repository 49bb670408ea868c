"""A provider's address, fixed at the start."""

from typing import NamedTuple
from urllib.request import getproxies, proxy_bypass

from yarl import URL

from mosaic.errors import ConfigError
from mosaic.proxy.guard import is_loopback


class Upstream(NamedTuple):
    url: URL
    via: str | None  # the HTTP proxy that the environment names

    @staticmethod
    def at(address: str) -> "Upstream":
        try:
            url = URL(str(address))
        except ValueError:
            url = URL()
        if url.scheme not in ("http", "https") or not url.host:
            raise ConfigError("the upstream is not an http:// or https:// URL")
        if url.user or url.password:
            raise ConfigError("the upstream's URL holds a login: let the client send its own")
        direct = is_loopback(url.host) or proxy_bypass(url.host)
        return Upstream(url, None if direct else getproxies().get(url.scheme))

    def __str__(self) -> str:
        """Without the query, which may hold a key."""
        return str(self.url.with_query(None))

    def joined(self, target: str) -> URL:
        """Only the path and the query come from the request, and they keep their spelling."""
        path, _, query = target.partition("?")
        return URL.build(
            scheme=self.url.scheme,
            authority=self.url.raw_authority,
            path=self.url.raw_path.rstrip("/") + path,
            query_string="&".join(filter(None, (self.url.raw_query_string, query))),
            encoded=True,
        )
