"""What a tool's name hints at. A hint settles only what the arguments and result leave open."""

import re
from functools import lru_cache
from typing import NamedTuple

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LOOKS = set("get list ls search find read view fetch lookup show query load open".split())
_LOOKS |= set("analyze analyse lint validate explain inspect".split())
_SENDS = set("send post email mail message comment reply notify upload review publish".split())
_UNDOES = set("undo revert restore reset delete remove move rename format".split())
_ADDS = {"append", "prepend", "insert"}
_ACTS = set(
    "create add update set drop run execute deploy cancel pay refund book register start stop"
    " submit revoke merge".split()
)
_PERSON = {"ask", "user", "human", "clarify", "confirm", "completion", "respond"}


class Hints(NamedTuple):
    looks: bool
    acts: bool
    sends: bool
    undoes: bool  # leaves a file other than it was seen, without saying how
    adds: bool
    asks: bool


@lru_cache(maxsize=256)
def hints(name: str) -> Hints:
    said = [word.lower() for word in _WORD.findall(name.rpartition("__")[2])]
    words = set(said)
    looks = bool(words & _LOOKS) and not (said[0] in _ACTS and said[-1] == "list")
    doing = set() if looks else words
    sends, undoes, adds = (bool(doing & verbs) for verbs in (_SENDS, _UNDOES, _ADDS))
    acts = sends or undoes or adds or bool(doing & _ACTS)
    return Hints(looks, acts, sends, undoes, adds, asks=bool(words & _PERSON))
