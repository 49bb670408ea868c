"""Read LoCoMo (Maharana and others, 2024): long chats, with questions and labelled evidence."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from mosaic.errors import FormatError
from mosaic.messages.view import Message

CATEGORIES = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop"}
_TURN_ID = re.compile(r"D:?(\d+):(\d+)")


@dataclass(frozen=True)
class Question:
    text: str
    answer: str
    category: str
    evidence: list[str]  # the texts of the turns that hold the answer


@dataclass(frozen=True)
class Chat:
    name: str
    messages: list[Message]
    questions: list[Question]


def load(source: str) -> list[Chat]:
    """From a path or a URL. Category 5, which has no answers, is left out."""
    try:
        if source.startswith(("http://", "https://")):
            data = httpx.get(source, follow_redirects=True, timeout=60).raise_for_status().content
        else:
            data = Path(source).read_bytes()
        return [_chat(sample) for sample in json.loads(data)]
    except (OSError, httpx.HTTPError) as error:
        raise FormatError(f"{source} cannot be read: {error}") from error
    except (ValueError, LookupError, TypeError) as error:
        raise FormatError(
            f"{source} is not LoCoMo ({error!r}): expected a list of objects with "
            "sample_id, conversation and qa"
        ) from error


def _chat(sample: dict[str, Any]) -> Chat:
    conversation = sample["conversation"]
    days = sorted(int(key[8:]) for key in conversation if re.fullmatch(r"session_\d+", key))
    messages: list[Message] = []
    turns: dict[tuple[int, int], str] = {}
    for day in days:
        date = conversation[f"session_{day}_date_time"]
        for turn in conversation[f"session_{day}"]:
            role = "user" if turn["speaker"] == conversation["speaker_a"] else "assistant"
            messages.append(
                {"role": role, "content": f"[{date}] {turn['speaker']}: {turn['text']}"}
            )
            turns |= dict.fromkeys(_ids(turn["dia_id"]), turn["text"])
    questions = [
        Question(qa["question"], str(qa["answer"]), CATEGORIES[qa["category"]], evidence)
        for qa in sample["qa"]
        if qa["category"] in CATEGORIES
        and (evidence := [turns[i] for i in _ids(" ".join(qa["evidence"])) if i in turns])
    ]
    return Chat(str(sample["sample_id"]), messages, questions)


def _ids(text: str) -> list[tuple[int, int]]:
    return [(int(day), int(turn)) for day, turn in _TURN_ID.findall(text)]
