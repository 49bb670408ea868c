"""Claude Code logs, read in file order: walking the parent links would lose parallel calls."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mosaic.formats.blocks import add_turn, as_blocks, text
from mosaic.formats.checks import at, expect, label, optional, required
from mosaic.formats.conversation import Conversation, Json
from mosaic.formats.injected import NOT_TYPED, typed_blocks
from mosaic.formats.records import Record
from mosaic.formats.transcript import Transcript

_TITLES = ("customTitle", "aiTitle", "summary")  # the best first


@dataclass(slots=True)
class _Turn:
    place: str
    uuid: str
    parent: str
    role: str
    blocks: list[Json]
    reply_id: str
    sidechain: bool
    summary: bool

    @property
    def is_prompt(self) -> bool:
        return self.role == "user" and all(b.get("type") != "tool_result" for b in self.blocks)


def recognises(record: Json) -> bool:
    if label(record.get("type")) in ("user", "assistant"):
        return isinstance(record.get("message"), dict)
    return "type" in record and not {"parentUuid", "leafUuid", "snapshot"}.isdisjoint(record)


def read(records: Iterable[Record]) -> Conversation:
    transcript = Transcript()
    turns: list[_Turn] = []
    parents: dict[str, str] = {}
    titles: Json = {}
    for place, value in records:
        with at(place):
            record = expect(value, dict, "a record")
            uuid = optional(record, "uuid", str)
            if uuid in parents:  # a resumed session writes old records again
                transcript.skip("repeated record")
                continue
            if uuid:
                parents[uuid] = optional(record, "parentUuid", str)
            titles |= {key: record[key] for key in _TITLES if key in record}
            if reason := _reason_to_skip(record):
                transcript.skip(reason)
            elif turn := _turn(transcript, place, record):
                turns.append(turn)
    for turn in _merged(_main_thread(turns, parents, transcript), transcript):
        with at(turn.place):
            add_turn(transcript, turn.role, turn.blocks)
    return transcript.finish("Claude Code log", next(filter(None, map(titles.get, _TITLES)), ""))


def _message(record: Json) -> Json | None:
    if label(record.get("type")) in ("user", "assistant"):
        return required(record, "message", dict)
    match record.get("attachment"):
        case {"type": "queued_command", "prompt": prompt, **rest}:  # typed during a reply
            return {"content": prompt} if rest.get("commandMode") in (None, "prompt") else None
    return None


def _reason_to_skip(record: Json) -> str | None:
    if (message := _message(record)) is None:
        return "event record"
    if record.get("isApiErrorMessage") or message.get("model") == "<synthetic>":
        return "client notice"
    if label(record.get("type")) != "assistant" and record.get("isMeta"):
        return NOT_TYPED
    return None


def _turn(transcript: Transcript, place: str, record: Json) -> _Turn | None:
    message = _message(record) or {}
    replies = label(record.get("type")) == "assistant"
    blocks = as_blocks(message.get("content"))
    if blocks and not replies:
        blocks = typed_blocks(transcript, list(map(_as_typed, blocks)))
        if not blocks:
            return None
    return _Turn(
        place=place,
        uuid=optional(record, "uuid", str),
        parent=optional(record, "parentUuid", str),
        role="assistant" if replies else "user",
        blocks=blocks,
        reply_id=optional(message, "id", str) if replies else "",
        sidechain=bool(record.get("isSidechain") or record.get("parent_tool_use_id")),
        summary=bool(record.get("isCompactSummary")),
    )


def _as_typed(block: Json) -> Json:
    """A slash or shell command as the user typed it, not as the tags that the log has."""
    words = optional(block, "text", str)
    if words.startswith("<bash-input>"):
        return text("!" + words.removeprefix("<bash-input>").partition("</bash-input>")[0])
    if not words.startswith(("<command-name>", "<command-message>")):
        return block
    name, arguments = (
        words.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]
        for tag in ("command-name", "command-args")
    )
    return text(f"{name} {arguments}".strip()) if name else block


def _main_thread(
    turns: list[_Turn], parents: dict[str, str], transcript: Transcript
) -> Iterator[_Turn]:
    own_file = all(turn.sidechain for turn in turns)  # a subagent's log is all sidechain
    thread = [turn for turn in turns if own_file or not turn.sidechain]
    transcript.skip("subagent message", len(turns) - len(thread))
    rewound = _rewound(thread, parents)
    for turn in thread:
        if turn.uuid in rewound:
            transcript.skip("message on an inactive branch")
        elif turn.summary and turn is not thread[0]:  # what it summarises is in the log
            transcript.skip("compaction summary")
        else:
            yield turn


def _rewound(turns: list[_Turn], parents: dict[str, str]) -> set[str]:
    """The prompts that a later prompt with the same parent replaced, and all below them."""
    prompts = [turn for turn in turns if turn.is_prompt and turn.parent and not turn.summary]
    newest = {turn.parent: turn for turn in prompts}
    rewound = {turn.uuid for turn in prompts if newest[turn.parent] is not turn} - {""}
    for uuid, parent in parents.items():
        if parent in rewound:
            rewound.add(uuid)
    return rewound


def _merged(turns: Iterable[_Turn], transcript: Transcript) -> list[_Turn]:
    """One turn for each reply, which the log splits into a line for each block."""
    merged, replies = [], dict[str, _Turn]()
    for turn in turns:
        if turn.is_prompt:
            replies.clear()  # some gateways give every reply the same id
        if (first := replies.get(turn.reply_id)) is None:
            merged.append(turn)
            if turn.reply_id:
                replies[turn.reply_id] = turn
            continue
        new = [block for block in turn.blocks if block not in first.blocks]
        transcript.skip("repeated block", len(turn.blocks) - len(new))
        first.blocks += new
    return merged
