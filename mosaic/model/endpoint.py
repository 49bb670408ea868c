"""Where requests go, and which key may go with them."""

import os
import re
from dataclasses import dataclass

import httpx

from mosaic.errors import ConfigError

OTHER_KEY = "MOSAIC_API_KEY"
# Only the forms that Azure's versions take, so that no key can pass for one.
_QUERY = re.compile(r"\?api-version=(\d{4}-\d\d-\d\d(?:-preview)?|preview|latest|v1)\Z")


@dataclass(frozen=True)
class Provider:
    name: str
    key_env: str
    hosts: str  # a pattern


OPENAI = Provider("OpenAI", "OPENAI_API_KEY", r"([a-z]+\.)?api\.openai\.com")
ANTHROPIC = Provider("Anthropic", "ANTHROPIC_API_KEY", r"api\.anthropic\.com")
DEEPSEEK = Provider("DeepSeek", "DEEPSEEK_API_KEY", r"api\.deepseek\.com")
AZURE = Provider(
    "Azure OpenAI",
    "AZURE_OPENAI_API_KEY",
    r"[\w-]+\.((openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)"
    r"|api\.cognitive\.microsoft\.com)",
)
PROVIDERS = OPENAI, ANTHROPIC, DEEPSEEK, AZURE


@dataclass(frozen=True)
class Endpoint:
    root: str  # without a trailing slash or a query
    api_version: str | None
    provider: Provider | None
    key_envs: tuple[str, ...]  # the first that is set holds the key

    @classmethod
    def of(cls, base_url: str, api_key_env: str | None) -> "Endpoint":
        """No error quotes either setting: a wrong one may well hold a key."""
        query = _QUERY.search(base_url) if isinstance(base_url, str) else None
        url = _parse(base_url[: query.start()] if query else base_url)
        provider = next((p for p in PROVIDERS if re.fullmatch(p.hosts, url.host)), None)
        if provider and url.scheme != "https":
            raise ConfigError(f"base_url: use https for {url.host}")
        # Azure's portal shows a deployment's address with the operation on its end.
        root = str(url).rstrip("/").removesuffix("/chat/completions")
        key_envs = _key_envs(url.host, provider, api_key_env)
        return cls(root, query[1] if query else None, provider, key_envs)

    @property
    def is_azure(self) -> bool:
        """A gateway in front of Azure has a host of its own, but still takes a version."""
        return self.provider == AZURE or self.api_version is not None

    def url(self, path: str = "", *, replacing: str = "") -> str:
        query = f"?api-version={self.api_version}" if self.api_version else ""
        return f"{self.root.removesuffix(replacing)}{path}{query}"

    def key(self) -> str:
        """The key as it is now, or "" for a server that may need none."""
        keys = {name: os.environ.get(name, "").strip() for name in self.key_envs}
        name = next(filter(keys.get, keys), self.key_envs[0])
        if not (key := keys[name]) and self.provider:
            raise ConfigError(f"{self.provider.name} needs a key: set {name}")
        if not re.fullmatch(r"[!-~]*", key):  # httpx would refuse the header, and quote it
            raise ConfigError(
                f"{name} has a space, a line break or a non-ASCII character inside it: "
                "set it to the key alone"
            )
        return key


def _key_envs(host: str, provider: Provider | None, named: str | None) -> tuple[str, ...]:
    if named is None:
        if provider is None:
            return (OTHER_KEY,)
        # An Azure resource or an OpenAI region has keys of its own, so the general variable serves.
        return (provider.key_env,) if host.startswith("api.") else (provider.key_env, OTHER_KEY)
    if not (isinstance(named, str) and re.fullmatch(r"[A-Z_][A-Z0-9_]*", named)):
        raise ConfigError("api_key_env: use the upper-case name of a variable, not the key")
    for owner in PROVIDERS:
        if owner.key_env == named and owner != provider:
            raise ConfigError(
                f"{named} is sent only to {owner.name}'s own hosts: "
                f"put the key for {host} in {OTHER_KEY} or a variable of your own"
            )
    return (named,)


def _parse(base_url: str) -> httpx.URL:
    if isinstance(base_url, str) and re.search(r"[@?#]", base_url):
        raise ConfigError(
            "base_url may not hold credentials, a fragment or any query but Azure's api-version: "
            f"put the key in {OTHER_KEY} or the provider's own variable"
        )
    try:
        url = httpx.URL(base_url)
        if url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) < 2**16:
            return url
    except (httpx.InvalidURL, TypeError, ValueError):
        pass
    raise ConfigError("base_url: use an http or https URL, such as http://127.0.0.1:8080/v1")
