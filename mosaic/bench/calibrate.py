"""Fit the default counter's weights: `python -m mosaic.bench.calibrate --help`.

A linear program minimises the overcount on typical conversations, with a steep price on
undercounting any sample of any text.
"""

import argparse
import base64
import gettext
import json
import random
import string
import textwrap
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import tiktoken
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import linprog

from mosaic.tokens.estimate import UNIT, pages, pairs

SAMPLE_CHARS = 160
UNDERCOUNT_PENALTY = 45  # an undercount costs as much as this many overcounts of its size
MARGIN = 1.03
PROSE_MARGIN = 1.35  # stories use rarer words than the translated interfaces in the samples
BEYOND_ASCII = 0xEE  # the pair inside a character that its page already prices
SHORT_WORDS = "a I to of in on is it we the and not one line word text data note more lorem hello"
# Pages that hold one script share a weight. A page that no sample shows costs a token a byte.
SCRIPTS = [range(0x4E, 0xA0), range(0xAC, 0xD8), range(0xD8, 0xE0), range(0x12, 0x14)]


def synthetic(rng: random.Random) -> Iterator[str]:
    """Text without words, which a tokeniser splits finely."""

    def drawn(alphabet: str) -> Callable[[], str]:
        return lambda: "".join(rng.choices(alphabet, k=rng.randint(1, 24)))

    def between(first: int, last: int) -> Callable[[], str]:
        return drawn("".join(map(chr, range(first, last))))

    atoms: list[Callable[[], str]] = [
        lambda: str(rng.randrange(10)),
        lambda: str(rng.randrange(10 ** rng.randint(1, 12))),
        lambda: str(rng.randrange(1000, 10000)),
        lambda: f"{rng.gauss(0, 100):.{rng.randint(1, 7)}f}",
        lambda: f"{rng.random():.4e}",
        lambda: f"{rng.randrange(9999):>9}",
        lambda: rng.randbytes(1).hex(),
        lambda: rng.randbytes(20).hex(),
        lambda: rng.randbytes(8).hex().upper(),
        lambda: str(uuid.UUID(bytes=rng.randbytes(16))),
        lambda: base64.b64encode(rng.randbytes(57)).decode(),
        lambda: base64.urlsafe_b64encode(rng.randbytes(30)).decode(),
        lambda: base64.b32encode(rng.randbytes(20)).decode(),
        lambda: json.dumps({"id": rng.randrange(999), "ok": True, "xy": [rng.randrange(9), None]}),
        lambda: json.dumps(between(0x4E00, 0x9FA0)()),
        lambda: chr(rng.randrange(0x1F300, 0x1FAFF)),
        lambda: f"\x1b[{rng.randrange(30, 38)}m{rng.choice(['ok', 'FAIL', '#'])}\x1b[0m",
        drawn("ACGT"),
        drawn(string.ascii_lowercase),
        drawn(string.ascii_lowercase + string.digits),
        drawn(string.ascii_letters),
        drawn(string.punctuation),
        between(0x1F300, 0x1FAFF),
        between(0x2600, 0x27C0),
        between(0x2190, 0x2200),
        drawn("“”‘’—–…•"),
        drawn("│├└─┌┐█░▶"),
    ]
    for word in SHORT_WORDS.split():
        yield f"{word} " * 300
    for letter in "aeotlfx":
        yield letter * 2000
    for atom in atoms:
        for separator in ("", " ", ",", ", ", "\n", "\t", " | ", "\r\n"):
            yield separator.join(atom() for _ in range(2000))[:2000]


def samples(path: Path) -> list[str]:
    """Pieces of a text file, or of the translations in a gettext catalogue."""
    if path.suffix == ".mo":
        with path.open("rb") as file:
            catalogue = vars(gettext.GNUTranslations(file))["_catalog"]
        text = " ".join(line for key, line in catalogue.items() if key and len(line) > 20)
    else:
        text = path.read_text(errors="replace")
    starts = range(0, len(text) - SAMPLE_CHARS, SAMPLE_CHARS)
    return [text[start : start + SAMPLE_CHARS] for start in starts[:36]]


def features(text: str) -> NDArray[np.int64]:
    beyond_ascii = "".join(c for c in text if c > "\xff")
    by_page = np.bincount(np.frombuffer(pages(beyond_ascii), np.uint8), minlength=256)
    for script in SCRIPTS:
        by_page[script.start] = by_page[script].sum()
        by_page[script[1:]] = 0
    return np.append(np.bincount(np.frombuffer(pairs(text), np.uint8), minlength=256), by_page)


def split_rates(texts: list[str], encoding: tiktoken.Encoding) -> NDArray[np.float64]:
    """How often a token starts at each pair of byte classes."""
    seen, split = np.ones(256), np.ones(256)
    for text in texts:
        codes = np.frombuffer(pairs(text), np.uint8)
        sizes = [len(t) for t in encoding.decode_tokens_bytes(encoding.encode_ordinary(text))]
        seen += np.bincount(codes, minlength=256)
        split += np.bincount(codes[np.cumsum(sizes[:-1], dtype=int)], minlength=256)
    return split / seen


def fit(typical: list[str], texts: list[str]) -> bytes:
    encoding = tiktoken.get_encoding("o200k_base")
    runs = [t[i : i + 3000] for t in typical for i in range(0, len(t), 3000)]
    wordless = list(synthetic(random.Random(0)))
    rows = runs + texts + wordless
    counts = np.array([features(row) for row in rows], dtype=float)
    shares = counts / np.array([[len(encoding.encode_ordinary(row))] for row in rows])
    goal = shares[: len(runs)].mean(axis=0) + 0.1 * shares[len(runs) :].mean(axis=0)
    # A free fit is exact on the samples and wrong elsewhere, so weights stay near the split rates.
    bounds = [(0.55 * rate, rate + 0.9) for rate in split_rates(runs, encoding)]
    bounds[BEYOND_ASCII] = (0, 0)
    bounds += [(0, 0)] + [(0 if seen > 100 else 3, 3) for seen in counts.sum(axis=0)[257:]]
    # Each sample may fall short at a price, so that one odd sample cannot inflate every count.
    prices = np.full(len(rows), UNDERCOUNT_PENALTY / len(rows))
    prices[-len(wordless) :] = 1
    solution = linprog(
        np.append(goal, prices),
        A_ub=-sparse.hstack([sparse.csr_array(shares), sparse.eye_array(len(rows))]),
        b_ub=np.full(len(rows), -MARGIN),
        bounds=bounds + [(0, MARGIN)] * len(rows),
    ).x[:512]
    by_page = solution[256:]
    for script in SCRIPTS:
        by_page[script] = by_page[script.start]
    by_page[1:] = (by_page[1:] * PROSE_MARGIN).clip(0.5, 3)
    by_page[0x30:] = by_page[0x30:].clip(0.9)  # kana, Han and Hangul: close to a token each
    return bytes(round(weight * UNIT) for weight in solution)


def main() -> None:
    parser = argparse.ArgumentParser(description="Print a new mosaic/weights.py.")
    parser.add_argument("--typical", type=Path, nargs="+", required=True, help="agent transcripts")
    parser.add_argument("--texts", type=Path, nargs="+", required=True, help="text or .mo files")
    args = parser.parse_args()
    fitted = fit(
        [path.read_text() for path in args.typical],
        [sample for path in args.texts for sample in samples(path)],
    )
    print('"""Weights of the default counter, written by `mosaic.bench.calibrate`."""')
    for name, table in ("PAIRS", fitted[:256]), ("PAGES", fitted[256:]):
        rows = "".join(f'    "{row}"\n' for row in textwrap.wrap(table.hex(" "), 48))
        print(f"\n{name} = bytes.fromhex(\n{rows})")


if __name__ == "__main__":
    main()
