"""Claude Code. Its settings files beat the environment, and `--settings` beats them."""

import json
from pathlib import Path
from typing import Any

from mosaic.errors import ConfigError
from mosaic.proxy.clients.launch import ANTHROPIC, Launch, merged, parsed, settings, table, upwards

URL = "ANTHROPIC_BASE_URL"
MANAGED = (Path("/etc/claude-code"), Path("/Library/Application Support/ClaudeCode"))
_CLOUDS = ("Bedrock", "Vertex", "Foundry")


def point(launch: Launch) -> None:
    own = _own_settings(launch)
    managed = merged(*(settings(folder / "managed-settings.json") for folder in MANAGED))
    layers = merged(*map(settings, _files(launch)), own, managed)
    variables = launch.environment | table(layers, "env")
    for cloud in _CLOUDS:
        if str(variables.get(f"CLAUDE_CODE_USE_{cloud.upper()}") or 0).lower() not in (
            "0",
            "false",
        ):
            raise ConfigError(f"Claude Code is set to use {cloud}, whose API mosaic does not read")
    if URL in table(managed, "env"):
        raise ConfigError(f"Claude Code's managed settings fix {URL}")
    url = launch.route("anthropic", variables.get(URL) or ANTHROPIC, versioned=False)
    for place, _ in reversed(list(launch.options("--settings"))):  # only the last would count
        del launch.arguments[place]
    # In a file, since the user's own settings may hold a key.
    path = launch.file("settings.json", json.dumps(merged(own, {"env": {URL: url}})))
    added = [f"--settings={path}"]
    if launch.tools:
        server = {"command": launch.tools[0], "args": launch.tools[1:], "alwaysLoad": True}
        servers = json.dumps({"mcpServers": {"mosaic": server}})
        added += [f"--mcp-config={servers}", "--allowedTools=mcp__mosaic"]
    launch.arguments[:0] = added


def _files(launch: Launch) -> list[Path]:
    sources = launch.option("--setting-sources")
    files = [("user", launch.folder("CLAUDE_CONFIG_DIR", ".claude") / "settings.json")]
    files.append(("project", Path(".claude/settings.json")))
    files += [("local", f / ".claude/settings.local.json") for f in (upwards()[0], Path())]
    return [path for source, path in files if sources is None or source in sources]


def _own_settings(launch: Launch) -> dict[str, Any]:
    given = launch.option("--settings") or "{}"
    if given.lstrip().startswith("{"):
        return parsed(given, "--settings")
    if not Path(given).is_file():
        raise ConfigError(f"--settings names {given}, which is no file")
    return settings(Path(given))
