"""Clients that take their base URLs from the environment: mini-swe-agent, aider and any other."""

import re
from collections.abc import Mapping
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_config_path

from mosaic.errors import ConfigError
from mosaic.proxy.clients.launch import ANTHROPIC, OPENAI, Launch, upwards

# LiteLLM reads both names of each, in this order; the official SDKs read the ..._BASE_URL one.
_ANTHROPIC = ("ANTHROPIC_API_BASE", "ANTHROPIC_BASE_URL")
_OPENAI = ("OPENAI_BASE_URL", "OPENAI_API_BASE")
_AIDER_SETTING = re.compile(r"""^openai-api-base:\s*["']?([^\s"']+)""", re.MULTILINE)
_AIDER_VARIABLE = re.compile(r"""^(?:set-env:|\s*-)\s*["']?(\w+)=([^\s"']+)""", re.MULTILINE)


def point(launch: Launch) -> None:
    launch.environment |= _redirected(launch, launch.environment)


def point_mini(launch: Launch) -> None:
    folder = launch.environment.get("MSWEA_GLOBAL_CONFIG_DIR") or user_config_path("mini-swe-agent")
    launch.environment |= _redirected(launch, _dotenv(Path(folder, ".env")) | launch.environment)


def point_aider(launch: Launch) -> None:
    """Its .env files beat the environment, and its options beat those."""
    folders = launch.folder("HOME", ""), upwards()[0], Path()
    given, listed, base = dict(launch.environment), dict[str, str](), None
    for path in [*(folder / ".env" for folder in folders), Path(launch.option("--env-file") or "")]:
        given |= _dotenv(path)
    configs = [
        *(f / ".aider.conf.yml" for f in folders),
        Path(launch.option("-c", "--config") or ""),
    ]
    for text in (path.read_text("utf-8", "replace") for path in configs if path.is_file()):
        listed |= dict(_AIDER_VARIABLE.findall(text))
        base = next(iter(_AIDER_SETTING.findall(text)), base)
    given |= listed | dict(value.partition("=")[::2] for _, value in launch.options("--set-env"))
    if base := launch.option("--openai-api-base") or given.get("AIDER_OPENAI_API_BASE") or base:
        given["OPENAI_API_BASE"] = base
    urls = _redirected(launch, given)
    launch.environment |= listed  # aider drops its config's set-env once the option is given
    added = [f"--set-env={name}={url}" for name, url in urls.items()]
    added.append(f"--openai-api-base={urls['OPENAI_API_BASE']}")
    if not (launch.dry_run or launch.option("--max-chat-history-tokens")):
        added.append("--max-chat-history-tokens=100000000")  # or it summarises by itself
    launch.arguments[launch.end : launch.end] = added


def _redirected(launch: Launch, given: Mapping[str, str]) -> dict[str, str]:
    anthropic = next(filter(None, map(given.get, _ANTHROPIC)), ANTHROPIC)
    openai = next(filter(None, map(given.get, _OPENAI)), OPENAI)
    anthropic = launch.route("anthropic", anthropic.removesuffix("/v1/messages"), versioned=False)
    openai = launch.route("openai", openai, versioned=True)
    return dict.fromkeys(_ANTHROPIC, anthropic) | dict.fromkeys(_OPENAI, openai)


def _dotenv(path: Path) -> dict[str, str]:
    try:
        values = dotenv_values(path) if path.is_file() else {}
    except UnicodeError as error:
        raise ConfigError(f"cannot read {path}: {error}") from None
    return {name: value for name, value in values.items() if value is not None}
