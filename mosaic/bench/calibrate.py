"""Fit the default counter's weights: `python -m mosaic.bench.calibrate --help`.

A linear program minimises the overcount on typical conversations, with a steep price on
undercounting any sample of any text. The committed weights come from Python 3.11 and these inputs:

- typical: 28 public coding-agent runs;
- texts: Debian 12's gtk20, glib20, iso_3166-1 and iso_639-3 catalogues in every language, and the
  files over 20 KiB of its fortunes, fortunes-de, fortunes-pl and fortunes-ru packages.
"""

import argparse
import base64
import codecs
import gettext
import json
import random
import string
import textwrap
import unicodedata
import uuid
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse
from pathlib import Path

import numpy as np
import tiktoken
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import linprog

import mosaic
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
RUN_CHARS, SAMPLE_CHARS, SAMPLES_PER_FILE = 8000, 500, 5
TABLES = 512  # the weights of byte pairs and letter pairs come before those of characters
SEPARATORS: tuple[str, ...]
SEPARATORS = ("", " ", " ", "  ", ",", ", ", "\n", "\t", " | ", "\r\n", "_", "/", '", "', "\n  ")
SEPARATORS += ("\xa0", "\u200b")
SHORT_WORDS = "a to of in on is it we the and not one line word text data note more".split()
LOOKALIKES = str.maketrans("aeoxyAEO", "аеохуАЕО")
CODECS = "cp437 cp866 cp874 cp1250 cp1251 cp1252 cp1253 cp1255 cp1256 koi8_r mac_roman".split()
CODECS += "gbk big5 shift_jis euc_kr utf-16-le".split()


@dataclass(frozen=True)
class Group:
    """Samples, what overcounting and undercounting them costs, and the ratio that they need."""

    texts: list[str]
    over: float
    under: float
    margin: float


def wordless(rng: random.Random) -> Iterator[str]:
    """Numbers, identifiers and noise, which a tokeniser splits finely."""

    def drawn(alphabet: str, longest: int = 24) -> str:
        return "".join(rng.choices(alphabet, k=rng.randint(1, longest)))

    def syllables() -> str:
        return "".join(drawn("bcdfghklmnprstvz", 1) + drawn("aeiou", 1) for _ in drawn("x", 5))

    atoms: list[Callable[[], str]] = [
        *(partial(lambda n: str(rng.randrange(10**n)), digits) for digits in (1, 2, 3, 4, 7, 30)),
        lambda: f"{rng.gauss(0, 100):.{rng.randint(1, 7)}f}",
        lambda: f"{rng.random():.4e}",
        lambda: f"{rng.randrange(9999):>9}",
        lambda: rng.randbytes(1).hex(),
        lambda: rng.randbytes(20).hex(),
        lambda: rng.randbytes(8).hex().upper(),
        lambda: repr(rng.randbytes(20)),
        lambda: str(uuid.UUID(bytes=rng.randbytes(16))),
        lambda: base64.b64encode(rng.randbytes(57)).decode(),
        lambda: base64.b32encode(rng.randbytes(20)).decode(),
        lambda: json.dumps({"id": rng.randrange(999), "ok": True, "xy": [rng.randrange(9), None]}),
        lambda: json.dumps(chr(rng.randrange(0x4E00, 0x9FA0))),
        lambda: f"\x1b[{rng.randrange(30, 38)}m{rng.choice(['ok', 'FAIL', '#'])}\x1b[0m",
        *(partial(drawn, letters) for letters in ("ACGT", "acgt", "ACDEFGHIKLMNPQRSTVWY")),
        syllables,
        lambda: syllables().title(),
        lambda: "".join(f"%{byte:02X}" for byte in rng.randbytes(9)),
        lambda: rng.choice(SHORT_WORDS),
    ]
    for atom in atoms:
        for separator in SEPARATORS:
            yield separator.join(atom() for _ in range(400))[:1000]
    for unit in *SHORT_WORDS, *string.printable:
        yield (unit + " ") * 300
    yield from (blank * 1000 for blank in string.whitespace)
    kinds = [string.ascii_lowercase, string.ascii_uppercase, string.digits, string.punctuation]
    kinds += [" ", " \t\r\n", "".join(map(chr, range(32))), "“”‘’—–…•→", "│├└─┌┐█░▶"]
    for _ in range(1200):
        alphabet = "".join(rng.sample(kinds, rng.randint(1, 3)))
        if rng.random() < 0.3:
            alphabet = "".join(rng.choices(alphabet, k=4))
        longest = rng.choice((1, 2, 4, 8, 24))
        yield rng.choice(SEPARATORS).join(drawn(alphabet, longest) for _ in range(400))[:1000]
    for first in (*range(0x80, 0x3400, 32), *range(0x3400, 0x20000, 1024)):
        block = "".join(map(chr, range(first, first + (32 if first < 0x3400 else 1024))))
        for separator in "", " ":
            yield separator.join(drawn(block, 8) for _ in range(60))
    for codec in "utf-8", *CODECS:
        for errors in "replace", "ignore":
            yield rng.randbytes(1000).decode(codec, errors)


def damaged(texts: list[str], rng: random.Random) -> Iterator[str]:
    """Real text that is enciphered, rearranged or read in the wrong encoding."""
    codec = partial(rng.choice, CODECS)
    changes: list[Callable[[str], str]] = [
        lambda text: codecs.encode(text, "rot13"),
        lambda text: text[::-1],
        lambda text: text.upper(),
        lambda text: text.title(),
        lambda text: "".join(c + chr(rng.randrange(0x300, 0x370)) for c in text),
        lambda text: text.encode(codec(), "ignore").decode("latin-1"),
        lambda text: "".join(rng.choices(sorted(set(text.lower())), k=len(text))),
        lambda text: text.translate(LOOKALIKES),
        lambda text: "".join(rng.sample(text, len(text))),
        lambda text: text.replace(" ", ""),
        lambda text: text.replace(" ", rng.choice(SEPARATORS)),
        lambda text: rng.choice(SEPARATORS).join(text),
        lambda text: "".join(rng.choice((c, c.upper())) for c in text),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.encode("utf-16-le").decode("utf-8", "replace"),
        *[lambda text: text.encode().decode(codec(), "replace")] * 4,
        lambda text: text.encode(codec(), "ignore").decode(codec(), "replace"),
    ]
    return filter(None, (rng.choice(changes)(text) for text in texts))


def samples(path: Path) -> list[str]:
    """Pieces from all over a text file, or over the translations in a gettext catalogue."""
    if path.suffix == ".mo":
        try:
            with path.open("rb") as file:
                catalogue = vars(gettext.GNUTranslations(file))["_catalog"]
        except (IndexError, ValueError):  # some have a header that gettext cannot parse
            return []
        text = " ".join(line for key, line in catalogue.items() if key)
    else:
        text = path.read_text("utf-8", "replace")
    step = max(SAMPLE_CHARS, len(text) // SAMPLES_PER_FILE)
    return [text[at : at + SAMPLE_CHARS] for at in range(0, len(text) - SAMPLE_CHARS, step)]


def transcript(path: Path) -> str:
    """Every text of a conversation that the counter would be asked about."""
    texts: list[str] = []

    def collect(text: str) -> int:
        texts.append(text)
        return 0

    for conversation in mosaic.load(path):
        mosaic.count_tokens(conversation.messages, mosaic.Config(counter=collect))
    return "\n".join(texts)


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


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the default counter's weights.py.")
    parser.add_argument("--typical", type=Path, nargs="+", required=True, help="agent transcripts")
    parser.add_argument("--texts", type=Path, nargs="+", required=True, help="text or .mo files")
    parser.add_argument("--output", type=Path, required=True, help="the module to write")
    args = parser.parse_args()
    rng = random.Random(0)
    typical = [transcript(path) for path in sorted(args.typical)]
    runs = [t[at : at + RUN_CHARS] for t in typical for at in range(0, len(t), RUN_CHARS)]
    texts = [sample for path in sorted(args.texts) for sample in samples(path)]
    intact = rng.choices(texts, k=3000) + [run[:1000] for run in rng.choices(runs, k=500)]
    features = Features(tiktoken.get_encoding("o200k_base"), typical)
    groups = [
        Group(runs, over=1, under=15, margin=1.02),
        Group(texts, over=0.2, under=6, margin=1.03),
        Group(list(wordless(rng)), over=0.03, under=6, margin=1.02),
        Group(list(damaged(intact, rng)), over=0.03, under=4, margin=1.01),
    ]
    args.output.write_text(module(features, fit(features, groups)))


if __name__ == "__main__":
    main()
