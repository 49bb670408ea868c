"""OpenAI Responses items, where one assistant message is spread over several siblings."""

from mosaic.formats.blocks import add_result, add_turn, split_thinking, tool_use
from mosaic.formats.chat import part_types
from mosaic.formats.checks import label, role_of, unexpected
from mosaic.formats.conversation import Json
from mosaic.formats.transcript import Transcript

_PARTS = {"input_text", "output_text", "input_image", "input_file"}
_OUTPUTS = ("output", "result", "results", "outputs", "tools", "error")
_ENVELOPE: tuple[str, ...] = (
    "type",
    "id",
    "call_id",
    "status",
    "name",
    "metadata",
    "created_by",
    *_OUTPUTS,
)
_ENVELOPE += ("fingerprint",)


def recognises(item: Json) -> bool:
    kind = label(item.get("type"))
    if "role" not in item:
        return kind == "reasoning" or kind.endswith(("_call", "_call_output"))
    parts = set(part_types(item))
    # An Anthropic reply has the type "message" too, but other parts.
    return not _PARTS.isdisjoint(parts) or (kind == "message" and not parts)


class Items:
    """Gathers an assistant's items into turns. Call `flush` after the last."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._turn: list[Json] = []

    def add(self, item: Json) -> None:
        kind = label(item.get("type"))
        if "role" in item or kind == "message":
            self._add_message(role_of(item.get("role")), item.get("content"))
        elif kind == "agent_message":  # from another agent, so it prompts this one
            self._add_message("user", item.get("content"))
        elif kind == "reasoning":
            self._continue_turn([item])
        elif kind.endswith("_call") or kind == "program":
            self._add_call(kind, item)
        elif kind.endswith("_output"):
            self.flush()
            add_result(self._transcript, item.get("call_id"), _output(item), failed=_failed(item))
        elif kind:
            self._transcript.skip(f"{kind:.40} item")
        else:
            raise unexpected('an item with a "role" or a "type"', item)

    def flush(self) -> None:
        turn, self._turn = self._turn, []
        if turn:
            add_turn(self._transcript, "assistant", turn)

    def _add_message(self, role: str, content: object) -> None:
        if role == "assistant" and content:
            self._continue_turn(split_thinking(content))
        else:
            self.flush()
            add_turn(self._transcript, role, content)

    def _continue_turn(self, blocks: list[Json]) -> None:
        kinds = [block.get("type") for block in self._turn]
        if "text" in kinds and "tool_use" not in kinds:  # the reply before this was complete
            self.flush()
        self._turn += blocks

    def _add_call(self, kind: str, item: Json) -> None:
        call_id, name = item.get("call_id") or item.get("id"), item.get("name")
        if kind == "function_call":
            if not isinstance(name, str):
                raise unexpected('a call with a "name"', item)
            arguments = item.get("arguments")
        else:
            # Free-form input is wrapped, because chat arguments are JSON.
            fields = {k: v for k, v in item.items() if not k.startswith((*_ENVELOPE, "internal_"))}
            arguments, name = item.get("arguments", fields), name or kind.removesuffix("_call")
        self._turn.append(tool_use(call_id, name, arguments))
        if kind != "function_call" and not item.get("call_id"):
            # The provider ran this tool, and the one item holds the result as well.
            self.flush()
            output = {"type": "image"} if kind == "image_generation_call" else _output(item)
            add_result(
                self._transcript, call_id, output or item.get("status"), failed=_failed(item)
            )


def _failed(item: Json) -> object:
    outputs = item["output"] if isinstance(item.get("output"), list) else []
    outcomes = [run.get("outcome") for run in outputs if isinstance(run, dict)]  # of a shell
    exited = any(isinstance(end, dict) and end.get("exit_code") != 0 for end in outcomes)
    if exited or item.get("error") or label(item.get("status")) == "failed":
        return True
    return item.get("is_error")


def _output(item: Json) -> object:
    return next((item[key] for key in _OUTPUTS if item.get(key) is not None), None)
