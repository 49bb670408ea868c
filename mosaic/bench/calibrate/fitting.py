"""From texts to weights, by a linear program, and from weights to a module."""

import textwrap
import unicodedata
import zlib
from collections import Counter
from dataclasses import dataclass
from itertools import filterfalse

import numpy as np
import tiktoken
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import linprog

from mosaic.tokens.estimate import (
    BYTE_CLASSES,
    DIGIT_GROUP,
    LETTER_CLASSES,
    UNIT,
    code_units,
    encoded,
    pairs,
    words,
)

COMMON_WORDS = 15000
TABLES = 512  # the weights of byte pairs and letter pairs come before those of characters


@dataclass(frozen=True)
class Group:
    """Samples, what overcounting and undercounting them costs, and the ratio that they need."""

    texts: list[str]
    over: float
    under: float
    margin: float


class Features:
    """What the counter weighs in a text, given which words and characters the vocabulary knows."""

    def __init__(self, encoding: tiktoken.Encoding, typical: list[str]) -> None:
        self.encoding = encoding
        ranks = range(len(encoding.token_byte_values()))
        tokens = [encoding.decode_single_token_bytes(rank) for rank in ranks]
        # Only whole words of the vocabulary are common: those of several runs, then by rank.
        whole = (token[1:] for token in tokens if token[:1] == b" " and token[1:].isalpha())
        known = dict.fromkeys(word for token in whole for word in words(token))
        spread = Counter(word for text in typical for word in set(words(encoded(text))))
        self.common = set(sorted(known, key=lambda word: spread[word] < 4)[:COMMON_WORDS])

        uses = Counter(c for token in tokens for c in set(token.decode("utf-8", "ignore")))
        kinds: dict[tuple[str, str, int], int] = {}
        self.fixed, self.kind = np.zeros(2**16), np.zeros(2**16, int)
        for unit in range(128, 2**16):
            c = chr(unit)
            if 0xD800 <= unit < 0xE000:  # a pair costs 3 for emoji, otherwise a token a byte
                self.fixed[unit] = 1 if unit >= 0xDC00 else 2 if 0xD83C <= unit <= 0xD83E else 3
            elif self.count(c) > 1:
                # It merges with nothing, and may not even take in the space before it.
                self.fixed[unit] = max(self.count(c), self.count(" " + c) - 0.7)
            elif 0x3400 <= unit < 0xAC00 and self.count(c * 8) > 2:  # Han merges only in set words
                self.fixed[unit] = 1.02
            elif (category := unicodedata.category(c))[0] in "LM" or self.count(c * 8) <= 2:
                # The more tokens hold a character, the likelier it is to merge.
                script = unicodedata.name(c, "?").split()[0]
                kind = script, category, uses[c].bit_length()
                self.kind[unit] = kinds.setdefault(kind, len(kinds) + 1)
            else:
                self.fixed[unit] = 1
        self.kinds = len(kinds) + 1

    def count(self, text: str) -> int:
        return len(self.encoding.encode_ordinary(text))

    def of(self, text: str) -> NDArray[np.float64]:
        """How often each weight applies, and last the tokens whose price is fixed."""
        data = encoded(text)
        uncommon = b" ".join(filterfalse(self.common.__contains__, words(data)))
        paired = pairs(data, BYTE_CLASSES), pairs(b" " + uncommon, LETTER_CLASSES)
        units = np.array(code_units(data), int)
        counts = [np.bincount(np.frombuffer(codes, np.uint8), minlength=256) for codes in paired]
        by_kind = np.bincount(self.kind[units], minlength=self.kinds)
        by_kind[0] = 0
        fixed = self.fixed[units].sum() + paired[0].count(DIGIT_GROUP)
        return np.concatenate([*counts, by_kind, [fixed]])

    def floors(self, texts: list[str]) -> NDArray[np.float64]:
        """The least weight of each pair of byte classes, by how often a token starts there."""
        seen, split = np.ones(256), np.ones(256)
        for text in texts:
            codes = np.frombuffer(pairs(encoded(text), BYTE_CLASSES), np.uint8)
            tokens = self.encoding.decode_tokens_bytes(self.encoding.encode_ordinary(text))
            starts = np.cumsum([len(token) for token in tokens[:-1]], dtype=int)
            seen += np.bincount(codes, minlength=256)
            split += np.bincount(codes[starts], minlength=256)
        return np.where(seen < 30, 1, 0.6 * (split / seen) ** 2).clip(1 / UNIT)


def fit(features: Features, groups: list[Group]) -> NDArray[np.float64]:
    """The weights in tokens. The first two groups hold real text."""
    rows = [(text, group) for group in groups for text in group.texts]
    shares = np.array([features.of(text) / features.count(text) for text, _ in rows])
    shares, fixed = shares[:, :-1], shares[:, -1]
    over = np.array([group.over / len(group.texts) for _, group in rows])
    # Each sample may fall short at a price, so that one odd sample cannot inflate every count.
    under = np.array([group.under / len(group.texts) for _, group in rows])
    needed = np.array([group.margin for _, group in rows]) - fixed

    # A free fit is exact on the samples and wrong elsewhere, so weights have floors.
    least, most = np.zeros(shares.shape[1]), np.full(shares.shape[1], 1.5)
    least[:256] = features.floors(groups[0].texts + groups[1].texts)
    least[256:TABLES], most[256:TABLES] = 0.22, 1
    least[TABLES:] = np.where((shares[:, TABLES:] > 0).sum(axis=0) >= 10, 0.4, 1)
    least[:16] = least[:256:16] = 1  # control characters merge with nothing
    least[TABLES + features.kind[0x3041:0x30A0]] = 0.85  # hiragana merges less in prose
    capitals = [unit for unit in range(128, 2**16) if chr(unit).isupper()]
    least[TABLES + features.kind[capitals]] = 0.95  # mojibake is full of them, and prose is not
    least[pairs("éé".encode(), BYTE_CLASSES)[1]] = 0.65  # accents in a row are mostly mojibake
    for priced_elsewhere in "aa", "00", "é", "яя", "€€":
        codes = list(pairs(priced_elsewhere.encode(), BYTE_CLASSES))
        least[codes] = most[codes] = 0
    constraints = -sparse.hstack([sparse.csr_array(shares), sparse.eye_array(len(rows))])

    def solve() -> NDArray[np.float64]:
        bounds = [*zip(least, most, strict=True), *[(0, None)] * len(rows)]
        goal = np.append(over @ shares + 1e-6, under)
        return np.array(linprog(goal, constraints, -needed, bounds=bounds).x[: len(least)])

    # Rounding the busiest weights moves every count, so the others are fitted again around them.
    busiest = np.argsort(over @ shares)[-20:]
    least[busiest] = most[busiest] = (solve()[busiest] * UNIT).round() / UNIT
    return solve()


def module(features: Features, fitted: NDArray[np.float64]) -> str:
    def table(name: str, values: bytes, separator: str = " ") -> str:
        digits = values.hex(separator) if separator else values.hex()
        rows = "".join(f'    "{row}"\n' for row in textwrap.wrap(digits, 48 if separator else 92))
        return f"{name} = bytes.fromhex(\n{rows})\n"

    def units(tokens: NDArray[np.float64]) -> bytes:
        return bytes(round(weight * UNIT) for weight in tokens)

    characters = np.where(features.kind, fitted[TABLES:][features.kind], features.fixed)
    common = textwrap.fill(b" ".join(sorted(features.common)).decode(), 100)
    return "\n".join(
        [
            '"""Weights of the default counter, written by `mosaic.bench.calibrate`."""\n',
            table("PAIRS", units(fitted[:256])),
            table("LETTERS", units(fitted[256:TABLES])),
            "# A weight for each UTF-16 code unit, compressed.\n"
            + table("CHARACTERS", zlib.compress(units(characters), 9), ""),
            f'WORDS = b"""\n{common}\n"""\n',
        ]
    )
