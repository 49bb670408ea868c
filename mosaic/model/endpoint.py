"""Where requests go, and which key may go with them."""

import os
import re
from dataclasses import dataclass

import httpx

from mosaic.errors import ConfigError

OPENAI, ANTHROPIC, DEEPSEEK = "api.openai.com", "api.anthropic.com", "api.deepseek.com"
PROVIDER_KEYS = {
    OPENAI: "OPENAI_API_KEY",
    ANTHROPIC: "ANTHROPIC_API_KEY",
    DEEPSEEK: "DEEPSEEK_API_KEY",
}
OTHER_KEY = "MOSAIC_API_KEY"


@dataclass(frozen=True)
class Endpoint:
    base_url: str  # without a trailing slash
    host: str
    key_env: str

    @classmethod
    def of(cls, base_url: str, api_key_env: str | None) -> "Endpoint":
        """No error quotes either setting: a wrong one may well hold a key."""
        url = _parse(base_url)
        if url.host in PROVIDER_KEYS and url.scheme != "https":
            raise ConfigError(f"base_url: use https for {url.host}")
        if api_key_env is None:
            api_key_env = PROVIDER_KEYS.get(url.host, OTHER_KEY)
        if not (isinstance(api_key_env, str) and re.fullmatch(r"[A-Z_][A-Z0-9_]*", api_key_env)):
            raise ConfigError("api_key_env: use the upper-case name of a variable, not the key")
        for host, variable in PROVIDER_KEYS.items():
            if variable == api_key_env and host != url.host:
                raise ConfigError(
                    f"{variable} is sent only to https://{host}: "
                    f"put the key for {url.host} in {OTHER_KEY} or a variable of your own"
                )
        return cls(str(url).rstrip("/"), url.host, api_key_env)

    def key(self) -> str:
        """The key as it is now, or "" for a server that may need none."""
        key = os.environ.get(self.key_env, "").strip()
        if not key and self.host in PROVIDER_KEYS:
            raise ConfigError(f"{self.host} needs a key: set {self.key_env}")
        if not re.fullmatch(r"[!-~]*", key):  # httpx would refuse the header, and quote it
            raise ConfigError(
                f"{self.key_env} has a space, a line break or a non-ASCII character inside it: "
                "set it to the key alone"
            )
        return key


def _parse(base_url: str) -> httpx.URL:
    if isinstance(base_url, str) and re.search(r"[@?#]", base_url):
        raise ConfigError(
            "base_url may not hold credentials, a query or a fragment: "
            f"put the key in {OTHER_KEY} or the provider's own variable"
        )
    try:
        url = httpx.URL(base_url)
        if url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) < 2**16:
            return url
    except (httpx.InvalidURL, TypeError, ValueError):
        pass
    raise ConfigError("base_url: use an http or https URL, such as http://127.0.0.1:8080/v1")
