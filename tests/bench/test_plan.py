from pathlib import Path

import pytest
import yaml

from mosaic.bench.plan import Plan
from mosaic.bench.settings import checked, merged
from mosaic.errors import ConfigError

ROOT = Path(__file__).parents[2]
DEFAULTS, SCHEMA = (
    yaml.safe_load((ROOT / name).read_text())
    for name in ("config/config.yaml", "workflow/schemas/config.schema.yaml")
)


def plan_of(**overrides):
    return Plan(checked(merged(DEFAULTS, overrides), SCHEMA), DEFAULTS)


def test_nested_settings_are_typed_and_merged_over_the_defaults():
    prices = plan_of(prices={"cache_read": "0.5"}).settings["prices"]
    assert prices == DEFAULTS["prices"] | {"cache_read": 0.5}


def test_a_key_in_the_base_url_is_refused_without_being_shown():
    with pytest.raises(ConfigError, match="no key in it") as refusal:
        plan_of(base_url="http://me:hunter2@localhost/v1", model="m")
    assert "hunter2" not in str(refusal.value)


def test_the_heavy_budget_is_always_among_the_cells():
    plan = plan_of(rounds=[100], budgets=[512], heavy_budget=1024, modes=["live"])
    assert [cell["key"]["budget"] for cell in plan.cells("reference", "mosaic", "0")] == [512, 1024]


def test_the_spot_check_can_run_in_english():
    assert "/hard/" in plan_of(spot_check_scenario="hard").spot_check_source()
