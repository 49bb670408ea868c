"""The default token counter: fast, offline, and fitted to err high against `o200k_base`.

A tokeniser splits where the kind of character changes, so each pair of neighbouring bytes has a
weight by their classes. Characters beyond ASCII add a weight by their page of 256 code points.
`mosaic.bench.calibrate` fits the weights.
"""

from mosaic import weights

UNIT = 64  # weights are in 64ths of a token
CLASSES = (
    b" ",
    b"\n\t",
    b"0123456789",
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    b"e",
    b"ai",
    b"ou",
    b"ts",
    b"nrl",
    b"hwy",
    b"bcdfgmp",
    b"jkqvxz",
    b"_./-",
    b'"(),:;=',
    bytes(range(128, 256)),
)  # every other byte is in a sixteenth class

_RIGHT = bytes(next((n for n, c in enumerate(CLASSES) if byte in c), 15) for byte in range(256))
_LEFT = bytes(n << 4 for n in _RIGHT)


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
