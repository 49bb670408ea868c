"""Who may use the proxy."""

from collections.abc import Mapping
from hmac import compare_digest
from ipaddress import ip_address

from yarl import URL

from mosaic.errors import ConfigError

TOKEN_VARIABLE = "MOSAIC_TOKEN"
TOKEN_HEADER = "x-mosaic-token"
SHORTEST_TOKEN = 16


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def matches(given: str, token: str) -> bool:
    return compare_digest(given.encode(errors="replace"), token.encode())


class Guard:
    def __init__(self, host: str = "127.0.0.1", token: str = "") -> None:
        self.host, self._token, self._local = host, token, is_loopback(host)
        if not (token or self._local):
            raise ConfigError(f"listening on {host!r} needs a token: set {TOKEN_VARIABLE}")
        if token and (len(token) < SHORTEST_TOKEN or URL(f"/{token}").raw_name != token):
            raise ConfigError(
                f"{TOKEN_VARIABLE} needs at least {SHORTEST_TOKEN} letters, digits, - or _"
            )

    def is_from_a_page(self, headers: Mapping[str, str]) -> bool:
        """A page that rebinds its own name to this machine shows only in `Host`."""
        if "origin" in headers or headers.get("sec-fetch-site", "none").endswith("-site"):
            return True
        try:
            return self._local and not is_loopback(URL(f"//{headers.get('host', '')}").host or "")
        except ValueError:
            return True

    def admitted(self, target: str, headers: Mapping[str, str]) -> str | None:
        """The request's target without the token, or None if it lacks the token."""
        first, slash, rest = target[1:].partition("/")
        if self._token and matches(first, self._token):
            return slash + rest
        if not self._token or matches(headers.get(TOKEN_HEADER, ""), self._token):
            return target
        return None
