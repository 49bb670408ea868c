"""opencode. OPENCODE_CONFIG_CONTENT beats its files, and its base URLs include /v1."""

import json
import re
from pathlib import Path
from typing import Any

from mosaic.proxy.clients.launch import (
    ANTHROPIC,
    OPENAI,
    Launch,
    merged,
    parsed,
    settings,
    table,
    upwards,
)

CONTENT = "OPENCODE_CONFIG_CONTENT"


def point(launch: Launch) -> None:
    variables = launch.environment
    own = parsed(variables.get(CONTENT, ""), CONTENT)
    providers = table(merged(*map(settings, _files(launch)), own), "provider")
    addresses = {
        "anthropic": variables.get("ANTHROPIC_BASE_URL") or f"{ANTHROPIC}/v1",
        "openai": variables.get("OPENAI_BASE_URL") or OPENAI,
    }
    for name in providers:
        if address := table(providers, name, "options").get("baseURL"):
            addresses[name] = re.sub(r"\{env:(\w+)\}", lambda m: variables.get(m[1], ""), address)
    logins = settings(launch.folder("XDG_DATA_HOME", ".local/share") / "opencode/auth.json")
    if table(logins, "openai").get("type") == "oauth":
        del addresses["openai"]
        launch.warnings.append("opencode's ChatGPT login goes past the proxy, uncompressed")
    launch.warnings.append(f"only these providers are compressed: {', '.join(addresses)}")
    added: dict[str, Any] = {"provider": {}}
    for name, address in addresses.items():
        added["provider"][name] = {
            "options": {"baseURL": launch.route(name, address, versioned=True)}
        }
    if launch.tools:
        added["mcp"] = {"mosaic": {"type": "local", "command": launch.tools}}
    variables[CONTENT] = json.dumps(merged(own, added))
    if not launch.dry_run:
        variables["OPENCODE_DISABLE_PRUNE"] = "1"  # it would rewrite the prefix


def _files(launch: Launch) -> list[Path]:
    def within(*folders: Path) -> list[Path]:
        return [folder / f"opencode.{kind}" for folder in folders for kind in ("json", "jsonc")]

    def named(variable: str) -> list[Path]:
        return [Path(value)] if (value := launch.environment.get(variable)) else []

    user = launch.folder("XDG_CONFIG_HOME", ".config") / "opencode"
    folders = [*upwards(), *(f / ".opencode" for f in upwards()), *named("OPENCODE_CONFIG_DIR")]
    return [user / "config.json", *within(user), *named("OPENCODE_CONFIG"), *within(*folders)]
