"""The default token counter: fast, offline, and fitted to err high against `o200k_base`.

A tokeniser splits where the kind of character changes, so each pair of neighbouring bytes has a
weight by their classes. Characters beyond ASCII add a weight by their page of 256 code points.
`mosaic.bench.calibrate` fits the weights.
"""

from mosaic.tokens import weights

UNIT = 64  # weights are in 64ths of a token
# The two sides of a pair are classed differently, which tells more with the same 256 weights.
# Every byte that is not listed is in a sixteenth class.
_SHARED = (b" ", b"\n\t", b"0123456789", b"ABCDEFGHIJKLMNOPQRSTUVWXYZ")
_BEYOND_ASCII = bytes(range(128, 256))
_BEFORE = (*_SHARED, *b"e a o iu t s nm rl bcdfghpwy jkqvxz".split(), _BEYOND_ASCII)
_AFTER = (*_SHARED, *b"e a iou hwy ts nrl bcdfgmp jkqvxz _./- ,:;=()".split(), _BEYOND_ASCII)


def _table(classes: tuple[bytes, ...], shift: int) -> bytes:
    numbers = (next((n for n, c in enumerate(classes) if byte in c), 15) for byte in range(256))
    return bytes(number << shift for number in numbers)


_LEFT, _RIGHT = _table(_BEFORE, 4), _table(_AFTER, 0)


def pairs(text: str) -> bytes:
    """For each byte of the text, its class and the class of the byte before it."""
    data = b"\n" + text.encode("utf-8", "replace")
    left, right = data[:-1].translate(_LEFT), data[1:].translate(_RIGHT)
    # One big-integer OR combines every position without a Python loop.
    return (int.from_bytes(left) | int.from_bytes(right)).to_bytes(len(left))


def pages(text: str) -> bytes:
    """The high byte of each UTF-16 code unit."""
    return text.encode("utf-16-le", "surrogatepass")[1::2]


def estimate(text: str) -> int:
    total = sum(pairs(text).translate(weights.PAIRS))
    if not text.isascii():
        total += sum(pages(text).translate(weights.PAGES))
    return -(-total // UNIT)
