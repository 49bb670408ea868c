"""How a provider's count relates to mosaic's, as learnt from one conversation's replies."""

from math import ceil
from typing import Any, NamedTuple

from mosaic.errors import ConfigError
from mosaic.messages.values import plain

CLAUDE = 1.3  # Claude's tokenisers count 1.1 to 1.3 times what o200k_base does
LEAST, MOST = 0.6, 3.0  # a ratio outside these is a server's truncation, or several passes summed
MARGIN = 0.03  # of the cap, for text unlike all that was seen
TELLING_GROWTH = 100  # fewer new tokens say little about their ratio
FADE = 0.97  # of the steepest ratio, at each reply


class Calibration(NamedTuple):
    """The last request's two counts. What is added to it is taken at the steepest recent ratio."""

    estimated: int = 0
    counted: int = 0
    steepest: float = 1.0
    ceiling: int | None = None  # in mosaic's count, once the provider has refused a request

    @staticmethod
    def first(model: str) -> "Calibration":
        return Calibration(steepest=CLAUDE) if "claude" in model.lower() else EXACT

    def predict(self, tokens: int) -> int:
        """The provider's count of a request that mosaic counts as `tokens`."""
        if tokens < self.estimated:
            return ceil(tokens * self.counted / self.estimated)
        return self.counted + ceil((tokens - self.estimated) * self.steepest)

    def limit(self, cap: int | None) -> int | None:
        """The most tokens, in mosaic's count, that stay within the provider's `cap`."""
        if cap is None:
            return self.ceiling
        room = cap * (1 - MARGIN) if self.counted else cap
        if room < self.counted:
            limit = int(room * self.estimated / self.counted)
        else:
            limit = self.estimated + int((room - self.counted) / self.steepest)
        return min(limit, self.ceiling or limit)

    def observed(self, estimated: int, counted: int) -> "Calibration":
        ratio = _bounded(counted / estimated)
        steepest = max(ratio, self.steepest * FADE)
        if self.counted and (growth := estimated - self.estimated) >= TELLING_GROWTH:
            steepest = max(steepest, _bounded((counted - self.counted) / growth))
        return Calibration(estimated, ceil(ratio * estimated - 1e-6), steepest, self.ceiling)


EXACT = Calibration()


def _bounded(ratio: float) -> float:
    return min(max(ratio, LEAST), MOST)


def prompt_tokens(usage: Any) -> int | None:
    """The whole prompt's size in any provider's `usage`, or None if that does not tell it."""
    if usage is None or type(usage) is int:
        return usage if usage and usage > 0 else None
    given = plain(usage)
    if not isinstance(given := getattr(given, "__dict__", given), dict):
        raise ConfigError(f"usage={usage!r:.80}: pass the reply's usage, or its prompt's tokens")
    fields = {key.replace("_", "").lower(): value for key, value in given.items()}
    passes = fields.get("iterations") or ()
    if len(passes) > 1 or any((fields.get("servertooluse") or {}).values()):
        return None  # the sum of several requests that the provider made itself
    # Anthropic and Bedrock leave cached tokens out of the input; the others count them in.
    names = "prompttokens", "prompttokencount", "promptevalcount", "inputtokens"
    apart = "cachereadinputtokens", "cachecreationinputtokens", "cachewriteinputtokens"
    name = next((name for name in names if type(fields.get(name)) is int), None)
    if name is None:
        return None
    cached = [fields.get(key) or 0 for key in apart] if name == "inputtokens" else []
    return prompt_tokens(fields[name] + sum(cached))
