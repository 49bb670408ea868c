"""mosaic with no model and one part switched off. It has no switches, so these patch it."""

from collections.abc import Callable
from typing import Any
from unittest.mock import patch

from mosaic.config import Config
from mosaic.ledger import Ledger
from mosaic.measure.replay import Strategy
from mosaic.measure.strategies import Factory, mosaic_no_model

_add_output = Ledger.add_output


def _without(**replacements: object) -> Factory:
    """Keywords name attributes under `mosaic`, with `__` for a dot. A cell has its own process."""

    def factory(config: Config) -> Strategy:
        for name, replacement in replacements.items():
            patch(f"mosaic.{name.replace('__', '.')}", replacement).start()
        return mosaic_no_model(config)

    return factory


def _returns(value: object) -> Callable[..., Any]:
    return lambda *_, **__: value


ledger = _without(ranking__Ranking__select=_returns([]))
names = _without(ranking___names=_returns([]))
lines = _without(ranking___lines=_returns([]))
focus = _without(draft__focus_of=_returns({}))
weights = _without(ranking__INPUT_WEIGHT=1, ranking__FILE_WEIGHT=1, ranking__PLAN_WEIGHT=1)
templates = _without(ranking__template=str, narrative__template=str)
superseding = _without(
    ledger__Ledger__add_output=lambda self, subject, text, **_: _add_output(self, subject, text)
)
quotes = _without(narrative__quotes=_returns([]))
