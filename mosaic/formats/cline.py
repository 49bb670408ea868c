"""Cline's `api_conversation_history.json`: calls as XML, and results among the user's blocks."""

import re

from mosaic.formats.blocks import add_turn, as_blocks, text, tool_result, tool_use, words_of
from mosaic.formats.chat import add as add_chat
from mosaic.formats.checks import label
from mosaic.formats.conversation import Json
from mosaic.formats.injected import NOT_TYPED
from mosaic.formats.transcript import Transcript

_HEADER = re.compile(r"\[(\w+)(?:\s.*?)??\] Result:(?:\n|\Z)", re.S)
_PARAMETER = re.compile(r"<(\w+)>\n?(.*?)\n?</\1>", re.S)
_NOTICES = ("[TASK RESUMPTION]", "[ERROR] ", "[NOTE] ", "# task_progress", "# TODO LIST", "Tool [")
_FAILURES = ("The tool execution failed", "The user denied this operation")
_ASKING = ("ask_followup_question", "attempt_completion", "plan_mode_respond", "plan_mode_response")
# Cline wraps all that the user types in one of these.
_TYPED = re.compile(r"<(task|feedback|answer|user_message)>\n?(.*?)\n?</\1>", re.S)
_BRINGS_FEEDBACK = re.compile(r"(?:The user |Command is still running).*?:\n<feedback>", re.S)


def recognises(messages: list[Json]) -> bool:
    asks = (words_of(message) for message in messages if label(message.get("role")) == "user")
    first = next(asks, "")
    return bool(_TYPED.match(first.lstrip())) and "<environment_details>" in first


class Turns:
    """Holds each reply back until the next message names its calls. Call `flush` last."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._reply: list[Json] | None = None

    def add(self, message: Json) -> None:
        role = label(message.get("role"))
        if role == "user":
            self._add_answer([self._undetailed(b) for b in as_blocks(message.get("content"))])
            return
        self.flush()
        if role == "assistant" and not message.get("tool_calls"):
            self._reply = as_blocks(message.get("content"))
        else:
            add_chat(self._transcript, message)

    def flush(self) -> None:
        reply, self._reply = self._reply, None
        if reply is not None:
            add_turn(self._transcript, "assistant", reply)

    def _add_answer(self, blocks: list[Json]) -> None:
        results: list[Json] = []
        said: list[Json] = []
        output: list[Json] | None = None  # of the result that the next blocks continue
        for block in blocks:
            words = words_of({"content": [block]})
            if block == text(""):
                continue
            if block.get("type") == "tool_result":
                results.append(block | {"content": as_blocks(block.get("content"))})
                output = None
            elif header := _HEADER.match(words):
                self._lift_call(header[1])
                output = [text(words[header.end() :])] if words[header.end() :] else []
                results.append(tool_result(None, output) | {"name": header[1]})
            elif output is not None and not (output and _is_notice(words)):
                output.append(block)
            elif words:
                said += self._typed(words)
            else:
                said.append(block)
        self.flush()
        replies = [reply for result in results for reply in _settle(result)]
        if results or said:
            add_turn(self._transcript, "user", results + replies + said)

    def _undetailed(self, block: Json) -> Json:
        """Without the state of the editor, which closes each of the user's turns."""
        before, opened, rest = words_of({"content": [block]}).rpartition("<environment_details>")
        if not (opened and rest.rstrip().endswith("</environment_details>")):
            return block
        self._transcript.skip(NOT_TYPED)
        return text(before.rstrip())

    def _typed(self, words: str) -> list[Json]:
        self._transcript.skip(NOT_TYPED, bool(_TYPED.sub("", words).strip()))
        found = _TYPED.search(words)  # a mentioned file follows, and may have such tags too
        return [text(found[2])] if found and not words.startswith("[ERROR] ") else []

    def _lift_call(self, name: str) -> None:
        reply = self._reply or []
        for index, block in enumerate(reply):
            before, opened, rest = words_of({"content": [block]}).partition(f"<{name}>")
            if opened:
                body, _, after = rest.partition(f"</{name}>")
                call = tool_use(None, name, dict(_PARAMETER.findall(body)))
                reply[index : index + 1] = [text(before.rstrip()), call, text(after.lstrip())]
                return


def _is_notice(words: str) -> bool:
    return words.lstrip().startswith((*_NOTICES, "New instructions for task", "New message to"))


def _settle(result: Json) -> list[Json]:
    """Give the result its status, and take out of it what the user typed."""
    typed, content = [], []
    name = result.get("name")
    for block in result["content"]:
        words = words_of({"content": [block]})
        if header := _HEADER.match(words):  # a native result repeats it
            name, words = header[1], words[header.end() :]
        if words.startswith(_FAILURES):
            result["is_error"] = True
        if (name in _ASKING or _BRINGS_FEEDBACK.match(words)) and (found := _TYPED.search(words)):
            typed.append(text(found[2]))
            block = text(words.replace(found[0], "[the user's next message]"))
        content.append(block)
    result["content"] = content or None
    return typed
