"""What each provider would refuse, and how it would count. Written apart from mosaic's own code."""

import json
import re
from functools import lru_cache

_TOKEN = re.compile(r"\w{1,6}|[^\w\s]+")
_UNREAD = ("type", "role", "id", "call_id", "tool_call_id", "tool_use_id", "cache_control")


def items_of(body):
    return body.get("messages") or body.get("input")


def tokens_in(value):
    if isinstance(value, dict):
        return 1 + sum(tokens_in(field) for key, field in value.items() if key not in _UNREAD)
    if isinstance(value, list):
        return sum(map(tokens_in, value))
    return _count(value) if isinstance(value, str) else 0


@lru_cache(4096)
def _count(text):
    return len(_TOKEN.findall(text))


def prompt_size(body):
    return tokens_in([items_of(body), *map(body.get, ("system", "instructions", "tools"))])


def as_cached(value):
    """To a cache, marks do not count, and a list of one text is that text."""
    if isinstance(value, dict):
        return {key: as_cached(field) for key, field in value.items() if key != "cache_control"}
    if not isinstance(value, list):
        return value
    items = list(map(as_cached, value))
    only = items[0] if len(items) == 1 and isinstance(items[0], dict) else {}
    return only["text"] if only.keys() == {"type", "text"} else items


def extends(later, earlier):
    before = [as_cached(item) for item in items_of(earlier)]
    return [as_cached(item) for item in items_of(later)[: len(before)]] == before


def faults(path, body):
    rules = {"messages": _anthropic, "responses": _responses, "completions": _chat}
    return list(rules[path.partition("?")[0].rpartition("/")[2]](body))


def _anthropic(body):
    waiting = []
    if json.dumps(body).count('"cache_control":') > 4:
        yield "more than four cache marks"
    spoken = [message for message in body["messages"] if message["role"] != "system"]
    if spoken[0]["role"] != "user" or spoken[-1]["role"] != "user":
        yield "the first and the last message must be the user's"
    for message in spoken:
        content = message["content"]
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        if message.keys() != {"role", "content"}:
            yield f"unknown keys in {list(message)}"
        if not blocks or any(b["type"] == "text" and not b["text"].strip() for b in blocks):
            yield "empty content"
        results = [b["tool_use_id"] for b in blocks if b["type"] == "tool_result"]
        if sorted(results) != sorted(waiting):
            yield f"calls {waiting} are answered by {results}"
        if any(block["type"] != "tool_result" for block in blocks[: len(results)]):
            yield "results must come first"
        waiting = [block["id"] for block in blocks if block["type"] == "tool_use"]


def _chat(body):
    waiting = set()
    for message in body["messages"]:
        if message["role"] == "tool":
            if message["tool_call_id"] not in waiting:
                yield f"{message['tool_call_id']} answers no call"
            waiting.discard(message["tool_call_id"])
            continue
        if waiting:
            yield f"{waiting} have no results"
        if message.get("tool_calls") == [] or not (
            message.get("content") or "tool_calls" in message
        ):
            yield "an empty message"
        waiting = {call["id"] for call in message.get("tool_calls") or ()}
    if waiting:
        yield f"{waiting} have no results"


def _responses(body):
    items = body["input"] if isinstance(body["input"], list) else []
    kinds = [item.get("type", "message") for item in items]
    calls, outputs = (
        [item["call_id"] for item, kind in zip(items, kinds, strict=True) if kind.endswith(end)]
        for end in ("_call", "_call_output")
    )
    if calls != outputs and not body.get("previous_response_id"):
        yield f"calls and outputs differ in {set(calls) ^ set(outputs)}"
    if '"cache_control":' in json.dumps(items):
        yield "unknown_parameter: cache_control"
    if "compaction_trigger" in kinds[:-1]:
        yield "a compaction trigger must be the last item"
    for kind, following in zip(kinds, [*kinds[1:], "end"], strict=False):
        if kind == "reasoning" and (following == "end" or following.endswith("_output")):
            yield "a reasoning item without the item that followed it"
