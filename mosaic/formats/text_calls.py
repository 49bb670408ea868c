"""Agents such as mini-swe-agent, which write a call as text and get its output as a user's turn."""

import itertools
import re

from mosaic.formats import responses, sharegpt
from mosaic.formats.blocks import (
    add_result,
    add_turn,
    as_blocks,
    text,
    thinking,
    tool_use,
    words_of,
)
from mosaic.formats.chat import add as add_chat
from mosaic.formats.checks import label, objects, optional
from mosaic.formats.conversation import Json
from mosaic.formats.injected import NOT_TYPED
from mosaic.formats.markers import OUTPUT
from mosaic.formats.transcript import Transcript

_EXIT_CODE = re.compile(
    r'\s*(?:(?:<exception>[^<]*</exception>\s*)?<returncode>|\{\s*"returncode": )(-?\d{1,9})'
)
_COMMAND = re.compile(
    r"```(?:bash|mswea_bash_command)\s*\n(.*?)\n```|<(bash_code|mswea_bash_command)>(.*?)</\2>",
    re.S,
)
_FUNCTION = re.compile(r"<function=([\w.-]+)>(.*?)(?:</function>|\Z)", re.S)
_PARAMETER = re.compile(r"<parameter=([\w.-]+)>\n?(.*?)\n?</parameter>", re.S)
# How mini-swe-agent passes on what its user typed after the task.
_TYPED = re.compile(
    r"Interrupted by user: |The user added a new task: |User command: \n"
    r"|Commands? not executed\. The user rejected your commands? with the following message: "
)


def is_mini(body: Json, messages: list[Json]) -> bool:
    if label(body.get("trajectory_format")).startswith("mini-swe-agent"):
        return True
    pairs = itertools.pairwise(messages)
    return any(
        _follows_text(reply, answer)
        and words_of(answer).startswith("<returncode>")
        and _COMMAND.search(words_of(reply))
        for reply, answer in pairs
    )


def recognises(messages: list[Json]) -> bool:
    """Whether a user's turn is marked as output, in a chat that has no calls of its own."""
    pairs = itertools.pairwise(messages)
    return not any(message.get("tool_calls") for message in messages) and any(
        _follows_text(reply, answer) and _is_output(answer, reply) and _has_call(_with_calls(reply))
        for reply, answer in pairs
    )


class Turns:
    """Holds each reply back until the next message shows whether it ran. Call `flush` last."""

    def __init__(self, transcript: Transcript, *, mini: bool) -> None:
        self._transcript, self._mini = transcript, mini
        self._items = responses.Items(transcript)
        self._reply: Json | None = None
        self._started = False

    def add(self, message: Json) -> None:
        role, extra = label(message.get("role")), optional(message, "extra", dict)
        message = {key: value for key, value in message.items() if key != "extra"}  # raw copies
        if role in ("user", "exit") and self._started:
            self._add_answer(message, extra)
            return
        self.flush()
        if role == "assistant" and not message.get("tool_calls"):
            self._reply = message
        elif role == "exit":
            self._transcript.skip("client notice")
        elif role == "tool":
            add_chat(self._transcript, message | _status(message, extra))
        elif role:
            add_chat(self._transcript, message)
        elif message.get("object") == "response":
            for item in objects(message, "output"):
                self._items.add(item)
        else:
            self._items.add(message | _status(message, extra))
        self._started = self._started or role not in ("system", "developer", "user")

    def flush(self) -> None:
        self._items.flush()
        reply, self._reply = self._reply, None
        if reply is not None:
            add_chat(self._transcript, reply)

    def _add_answer(self, message: Json, extra: Json) -> None:
        words, exits = words_of(message), label(message.get("role")) == "exit"
        typed = _TYPED.match(words) if self._mini else None
        blocks = _with_calls(self._reply) if self._reply else []
        # Its templates are free text, but after the task only the client writes without a prefix.
        answers = self._mini and not (typed or "interrupt_type" in extra) and _has_call(blocks)
        if answers or _is_output(message, self._reply or {}) or "returncode" in extra:
            if blocks:
                add_turn(self._transcript, "assistant", blocks)
            self._reply = None
            failed = _status(message, extra).get("is_error")
            add_result(self._transcript, None, message.get("content"), failed=failed)
            return
        self.flush()
        if typed:
            add_turn(self._transcript, "user", words[typed.end() :])
        elif self._mini or exits:
            self._transcript.skip("client notice" if exits else NOT_TYPED)
        else:
            add_chat(self._transcript, message)


def _follows_text(reply: Json, answer: Json) -> bool:
    roles = label(reply.get("role")), label(answer.get("role"))
    return roles == ("assistant", "user") and not reply.get("tool_calls")


def _is_output(message: Json, reply: Json) -> bool:
    words = words_of(message)
    # SWE-agent says so since 1.0. Before, only the reply's fields showed that it ran.
    stated = message.get("message_type") == "observation" or reply.keys() >= {"thought", "action"}
    return stated or bool(_EXIT_CODE.match(words) or OUTPUT.match(words))


def _status(message: Json, extra: Json) -> Json:
    found = _EXIT_CODE.match(words_of(message))
    code = extra.get("returncode", found and int(found[1]))
    return {"is_error": code != 0} if isinstance(code, int) else {}


def _has_call(blocks: list[Json]) -> bool:
    return any(block.get("type") == "tool_use" for block in blocks)


def _with_calls(reply: Json) -> list[Json]:
    """The reply's blocks, with the call that its text spells out as a block of its own."""
    words, reasoning = words_of(reply), optional(reply, "reasoning_content", str)
    blocks = [thinking(reasoning)] if reasoning else []
    blocks += [block for block in as_blocks(reply.get("content")) if "text" not in block]
    commands = list(_COMMAND.finditer(words))
    if found := _FUNCTION.search(words):  # OpenHands, and SWE-agent's XML
        call = tool_use(None, found[1], dict(_PARAMETER.findall(found[2])))
    elif "<tool_call>" in words:
        return blocks + sharegpt.reply_blocks(words)
    elif action := optional(reply, "action", str):  # what SWE-agent ran, of all that is fenced
        thought = optional(reply, "thought", str) if "thought" in reply else words
        return [*blocks, text(thought.strip()), tool_use(None, "bash", {"command": action.strip()})]
    elif len(commands) == 1:  # with more, the agent runs none
        found = commands[0]
        call = tool_use(None, "bash", {"command": (found[1] or found[3] or "").strip()})
    else:
        return [*blocks, text(words)]
    return [*blocks, text(words[: found.start()].rstrip()), text(words[found.end() :]), call]
