"""The pipeline's settings: the user's merged over the defaults, and checked before any job."""

from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator

from mosaic.bench.sweep.names import target_of
from mosaic.errors import ConfigError
from mosaic.measure.strategies import find

Settings = dict[str, Any]

# What is nested in a value of `--config` arrives as strings.
_NESTED = "prices model_options rounds budgets seeds caps horizon locomo_budgets".split()


def merged(defaults: Settings, overrides: Settings) -> Settings:
    settings = defaults | overrides
    for key in _NESTED:
        if isinstance(defaults[key], dict) and isinstance(settings[key], dict):
            settings[key] = defaults[key] | settings[key]
        settings[key] = _typed(settings[key])
    return settings


def checked(settings: Settings, schema: Settings) -> Settings:
    """Snakemake's own `validate` would echo a bad value, and base_url may hold a key."""
    for error in Draft202012Validator(schema).iter_errors(settings):
        secret = list(error.path) == ["base_url"]
        fault = "use http(s)://host/path, with no key in it" if secret else error.message
        raise ConfigError(f"config {error.json_path[2:]}: {fault}")
    if bool(settings["base_url"]) != bool(settings["model"]):
        raise ConfigError("config: set base_url and model together")
    if settings["conversations"] and not Path(settings["conversations"]).exists():
        raise ConfigError(f"config conversations: {settings['conversations']} does not exist")
    for strategy in settings["strategies"] + settings["extra_strategies"]:
        find(target_of(strategy))
    return settings


def _typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    return yaml.safe_load(value) if isinstance(value, str) else value
