"""Turn a message into passages, and text into index terms.

A query must give the terms that were stored, so a change to this file is a change of the archive's
format. That is why it shares no pattern or word list with the notes, which are free to change.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

PASSAGE_CHARS = 480

FIRST_UNSPACED = "\u0e00"
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])"  # with Indic vowel signs
_WORD = re.compile(rf"{_LETTER}++")
_RUN = re.compile(rf"[{_UNSPACED}]+")
_COMPOUND = re.compile(r"(?<![A-Za-z0-9])[A-Za-z0-9]++(?:[_.-]++[A-Za-z0-9]++)++")
_JOINERS = str.maketrans(".-", "__")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LEAST = PASSAGE_CHARS // 3
_PASSAGE = re.compile(
    rf"(?s).{{1,{PASSAGE_CHARS * 3 // 2}}}\Z|.{{{_LEAST},{PASSAGE_CHARS}}}(?:\n|\\n)"
    rf"|.{{{_LEAST},{PASSAGE_CHARS}}}(?:[.!?] |[。！？]|\}},)|.{{{_LEAST},{PASSAGE_CHARS}}}[\s,，]"
    rf"|.{{{PASSAGE_CHARS}}}"
)
_SENTENCE = re.compile(r"(?s)\S.{11,}?(?:[.!?](?=\s)|[。！？])|\S.*")  # a short one joins the next
STOP_WORDS = frozenset(
    """a about after all also am an and any are as at be been before being but by can could did do
    does doing for from had has have having he her hers him his how i if in into is it its just me
    my of on or our s she so some t than that the their them then there these they this those to
    too us very was we were what when where which while who whom whose why will with would you
    your""".split()
)


def spans(text: str) -> Iterator[tuple[int, int]]:
    return (match.span() for match in _PASSAGE.finditer(text))


def sentences(text: str) -> list[re.Match[str]]:
    return list(_SENTENCE.finditer(text))


def terms(text: str) -> list[str]:
    """Words, identifiers whole and in parts, and, in scripts without spaces, character pairs."""
    found = _WORD.findall(text.casefold())
    found += [match.lower().translate(_JOINERS) for match in _COMPOUND.findall(text)]
    if (humped := _CAMEL.sub(" ", text)) != text:
        found += _WORD.findall(humped.casefold())
    if not text.isascii():
        for run in _RUN.findall(text):
            found += [*map(str.__add__, run, run[1:]), run[-1]]
    return [term for term in dict.fromkeys(found) if len(term) <= 128]


def indexed_terms(text: str) -> set[str]:
    found = {stem(term) for term in terms(text) if term not in STOP_WORDS}
    return found if text.isascii() else found.union(*_RUN.findall(text))  # each character too


def stem(term: str) -> str:
    return _porter(term) if len(term) > 2 and term.isascii() and term.isalpha() else term


def forget_words() -> None:
    _porter.cache_clear()


@lru_cache(2**16)
def _porter(word: str) -> str:
    """Porter's algorithm is frozen, unlike its successor. Threads cannot share a stemmer."""
    import snowballstemmer  # it loads every language, which a proxy's start can do without

    return str(snowballstemmer.stemmer("porter").stemWord(word))
