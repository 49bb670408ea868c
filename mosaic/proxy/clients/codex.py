"""Codex. It takes any setting as `-c KEY=VALUE`, and ignores OPENAI_BASE_URL."""

import json
from typing import Any

from mosaic.errors import ConfigError
from mosaic.proxy.clients.launch import CHATGPT, OPENAI, Launch, merged, parsed, settings, table

_LOGIN = "it cannot be told which login Codex will use (log in first, or give --upstream)"


def point(launch: Launch) -> None:
    config = _config(launch)
    name = config.get("model_provider") or "openai"
    if "--oss" in launch.arguments or not (
        name == "openai" or table(config, "model_providers", name)
    ):
        raise ConfigError("Codex fixes this provider's URL (define one under model_providers)")
    if name == "openai":
        key, address = "openai_base_url", config.get("openai_base_url")
    else:
        key, address = (
            f"model_providers.{name}.base_url",
            table(config, "model_providers", name).get("base_url"),
        )
    address = address or launch.upstream or _implied_by_login(launch)
    overrides: dict[str, object] = {key: launch.route("openai", address, versioned=True)}
    if launch.tools:
        overrides["mcp_servers.mosaic.command"] = launch.tools[0]
        overrides["mcp_servers.mosaic.args"] = launch.tools[1:]
        overrides["mcp_servers.mosaic.omit_tools_from"] = ["deferred"]
    added = [f"--config={k}={json.dumps(v, ensure_ascii=False)}" for k, v in overrides.items()]
    # After the user's own, which would win otherwise.
    at = max((place.stop for place, _ in launch.options("-c", "--config")), default=0)
    launch.arguments[at:at] = added
    if "--no-daemon" not in launch.arguments:  # a shared server would outlive the proxy
        launch.arguments.insert(0, "--no-daemon")


def _config(launch: Launch) -> dict[str, Any]:
    home = launch.folder("CODEX_HOME", ".codex")
    given = merged(*(_override(text) for _, text in launch.options("-c", "--config")))
    base = settings(home / "config.toml")
    if not (profile := launch.option("-p", "--profile") or merged(base, given).get("profile")):
        return merged(base, given)
    own = settings(home / f"{profile}.config.toml")
    return merged(base, table(base, "profiles", profile), own, given)


def _override(text: str) -> dict[str, Any]:
    """As Codex reads it: a value that is not TOML is a string."""
    try:
        return parsed(text, "-c", toml=True)
    except ConfigError:
        key, _, value = text.partition("=")
        return parsed(f"{key}={json.dumps(value.strip(), ensure_ascii=False)}", "-c", toml=True)


def _implied_by_login(launch: Launch) -> str:
    if launch.environment.get("CODEX_API_KEY") and {"exec", "e", "review"} & {*launch.arguments}:
        return OPENAI  # the terminal UI ignores this variable
    login = settings(launch.folder("CODEX_HOME", ".codex") / "auth.json")
    if login.get("auth_mode", "apikey") == "apikey" and login.get("OPENAI_API_KEY"):
        return OPENAI
    if login.get("tokens"):
        return f"{CHATGPT}/codex"
    raise ConfigError(_LOGIN)
