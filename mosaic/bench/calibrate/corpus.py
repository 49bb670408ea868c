"""The texts that the counter is fitted on: real, damaged and generated."""

import base64
import codecs
import gettext
import json
import random
import string
import unicodedata
import uuid
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import mosaic

SAMPLE_CHARS, SAMPLES_PER_FILE = 500, 5
SEPARATORS: tuple[str, ...]
SEPARATORS = ("", " ", " ", "  ", ",", ", ", "\n", "\t", " | ", "\r\n", "_", "/", '", "', "\n  ")
SEPARATORS += ("\xa0", "\u200b")
SHORT_WORDS = "a to of in on is it we the and not one line word text data note more".split()
LOOKALIKES = str.maketrans("aeoxyAEO", "аеохуАЕО")
CODECS = "cp437 cp866 cp874 cp1250 cp1251 cp1252 cp1253 cp1255 cp1256 koi8_r mac_roman".split()
CODECS += "gbk big5 shift_jis euc_kr utf-16-le".split()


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
