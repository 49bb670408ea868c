"""The default token counter: fast, offline, and fitted to err high against `o200k_base`.

A tokeniser splits where the kind of character changes, and inside words and characters that it
does not know. So the count is a sum of weights: for the classes of neighbouring bytes, for the
letters of uncommon words, and for each character beyond ASCII. `mosaic.bench.calibrate` fits them.
"""

import zlib
from collections.abc import Callable
from functools import cache
from itertools import filterfalse

from mosaic.tokens import weights

UNIT = 32  # weights are in 32nds of a token, and under 128
_CHUNK = 512  # so many weights sum to less than the modulus of Adler-32


def _classes(*classes: bytes) -> bytes:
    """A table from bytes to 16 classes. Unlisted bytes are in class 0."""
    table = bytearray(256)
    for number, members in enumerate(classes, 1):
        for byte in members:
            table[byte] = number
    return bytes(table)


def pairs(data: bytes, classes: bytes) -> bytes:
    """For each byte but the first, its class and the class of the byte before it."""
    # One big-integer product combines every position without a Python loop.
    return (int.from_bytes(data.translate(classes)) * 0x110).to_bytes(len(data) + 1)[1:-1]


_BYTES = bytes(range(256))
_DIGITS, _UPPER, _LOWER, _ASCII = _BYTES[48:58], _BYTES[65:91], _BYTES[97:123], _BYTES[:128]
BYTE_CLASSES = _classes(
    *(b" ", b"\r\n", b"\t", _DIGITS, _UPPER, _LOWER),
    *rb""" "'` ._/( ,:;)]} -=*# [{<>!$%&+?@\^|~ """.split(),
    _BYTES[0xC2:0xCE],  # the first byte of an accented Latin letter,
    _BYTES[0xCE:0xE1] + _BYTES[0xEA:0xEE],  # of a letter from Greek to Thai or of Hangul,
    _BYTES[0xE1:0xEA] + _BYTES[0xEE:],  # and of any other character
    _BYTES[0x80:0xC0],  # the bytes after the first
)
LETTER_CLASSES = _classes(*b"a e i o uy h rl n s t cd mp bfg kvw jqxz".split())
DIGIT_GROUP = pairs(b"0000", BYTE_CLASSES)  # a number takes a new token after every third digit
_ONLY_LOWER = bytes(byte if byte in _LOWER else 32 for byte in _BYTES)
_CHARACTERS = zlib.decompress(weights.CHARACTERS)


@cache
def _is_common() -> Callable[[object], bool]:
    """Built at the first count, to keep the import quick."""
    return frozenset(weights.WORDS.split()).__contains__


def encoded(text: str) -> bytes:
    return b"\n" + text.encode("utf-8", "surrogatepass")


def words(data: bytes) -> list[bytes]:
    """Runs of small letters. Dropping capitals takes camelCase apart at no cost."""
    return data.translate(_ONLY_LOWER).split()


def code_units(data: bytes) -> memoryview:
    """The characters beyond ASCII, in UTF-16."""
    text = data.translate(None, _ASCII).decode("utf-8", "surrogatepass")
    return memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]


def _sum(values: bytes) -> int:
    """Adler-32 starts with the sum of the bytes, and is five times as fast as `sum`."""
    if len(values) <= _CHUNK:
        return zlib.adler32(values, 0) & 0xFFFF
    return sum(_sum(values[at : at + _CHUNK]) for at in range(0, len(values), _CHUNK))


def estimate(text: str) -> int:
    data = encoded(text)
    codes = pairs(data, BYTE_CLASSES)
    priced = codes.translate(weights.PAIRS)
    if uncommon := b" ".join(filterfalse(_is_common(), words(data))):
        priced += pairs(b" " + uncommon, LETTER_CLASSES).translate(weights.LETTERS)
    total = _sum(priced) + UNIT * codes.count(DIGIT_GROUP)
    if not text.isascii():
        total += sum(map(_CHARACTERS.__getitem__, code_units(data)))
    return -(-total // UNIT)
