"""What a cut will do, and the one table of shares that a cut by tokens is planned from."""

from collections.abc import Mapping
from typing import NamedTuple

Place = tuple[int, int]  # a message's index, and a result's within it


class Plan(NamedTuple):
    boundary: int  # steps before this one fold, unless they are held
    pair_tokens: int  # the most for the notes and their acknowledgement
    stubs: Mapping[Place, int]  # old results, and the tokens that each may keep
    excerpts: Mapping[Place, int]  # the same for results that the model has yet to see
    lightened: tuple[int, ...] = ()  # messages whose reasoning goes
    forced: bool = False  # the history is over the cap


class Shares(NamedTuple):
    """Of the room, which is the cap less what must stay, unless a line says otherwise."""

    notes: float = 0.66  # the most; they take less unless edits are likely to quote the rest
    small_notes: float = 0.74  # the same, where the room is small
    chat_notes: float = 0.42  # where no tools are used
    least_notes: float = 0.42  # the notes give way down to this for a large newest step
    floor: float = 1 / 16  # of the cap: the notes never give up this much
    tail: float = 0.06  # the verbatim steps
    chat_tail: float = 0.12
    newest_result: float = 0.34  # the least that an oversized newest result keeps
    retrieval: float = 0.5  # what the model fetched from the archive stays whole up to this
    held_step: float = 1 / 8  # of the cap: an older step that must stay is trimmed above this
    after_cut: float = 0.82  # no cut leaves more, or the next step would force another


SHARES = Shares()
