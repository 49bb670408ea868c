"""Take a request apart: its shape, its messages, and what is sent beside them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from mosaic.errors import MessageError
from mosaic.messages.anthropic import Anthropic
from mosaic.messages.bedrock import Bedrock
from mosaic.messages.chat import Chat
from mosaic.messages.gemini import Gemini
from mosaic.messages.responses import Responses
from mosaic.messages.shape import Shape
from mosaic.messages.values import plain
from mosaic.messages.view import Message, View

# Each of the last three reads all that those after it do, so the first to claim a message wins.
_ORDER: tuple[Shape, ...] = (Gemini(), Bedrock(), Responses(), Chat(), Anthropic())
SHAPES = {shape.name: shape for shape in _ORDER}
DEFAULT_SHAPE = SHAPES["chat"]  # a plain text message is the same in chat, Responses and Anthropic

_KEYS = {"messages": None, "input": "responses", "contents": "gemini"}
_PROMPTS = ("system", "instructions", "systemInstruction", "system_instruction")
_OUTPUT_FORMATS = ("response_format", "text", "output_config", "responseSchema", "response_schema")
_NESTS = ("config", "generationConfig", "generation_config", "toolConfig")


class Beside(NamedTuple):
    """What a request sends outside its messages."""

    prompts: list[Any]
    tools: list[Any]  # and output schemas


class Request(NamedTuple):
    messages: list[Any]
    shape: Shape | None  # None until a message shows it
    body: Message | None = None
    key: str = ""

    @staticmethod
    def of(request: object, shape: str | None = None) -> "Request":
        if shape is not None and shape not in SHAPES:
            raise MessageError(f"shape={shape!r} is unknown: use one of {', '.join(SHAPES)}")
        if isinstance(request, list | tuple):
            return Request(list(request), SHAPES.get(shape or ""))
        key = next((key for key in _KEYS if key in request), "") if type(request) is dict else ""
        if not (key and isinstance(request, dict)):
            raise MessageError(
                f"the request is {request!r:.80}: pass a list of messages, "
                f"or a dict that has one of {', '.join(_KEYS)}"
            )
        known, messages = SHAPES.get(shape or _KEYS[key] or ""), request[key]
        if isinstance(messages, str) and known and key != "messages":
            messages = [known.say("user", messages)]
        if not isinstance(messages, list | tuple):
            raise MessageError(f"{key} is a {type(messages).__name__}: use a list of messages")
        return Request(list(messages), known, request, key)

    @property
    def model(self) -> str:
        return str(self.body.get("model") or self.body.get("modelId") or "") if self.body else ""

    def beside(self) -> Beside:
        fields = dict(self.body or {})
        for nest in _NESTS:
            inner = fields.get(nest)
            if hasattr(inner, "model_dump"):  # Gemini's config, which may hold functions and types
                inner = dict(inner or ())
            fields |= inner if isinstance(inner, dict) else {}
        offered = [fields[key] for key in ("tools", "functions") if fields.get(key)]
        tools = [t for o in offered for t in (o if isinstance(o, list | tuple) else [o])]
        formats = [fields[key] for key in _OUTPUT_FORMATS if fields.get(key)]
        return Beside([fields[key] for key in _PROMPTS if fields.get(key)], tools + formats)

    def holding(self, messages: list[Message]) -> Any:
        """The request as it came, with these messages instead."""
        if self.body is None:
            return messages
        if isinstance(self.body[self.key], str):
            return dict(self.body)
        return self.body | {self.key: messages}


def shape_of(messages: Iterable[Any], known: Shape | None = None) -> Shape | None:
    """The shape that these messages show, after earlier ones that showed `known`."""
    for message in messages:
        plain_text = type(message) is dict and len(message) == 2
        if isinstance(message, dict) and not (plain_text and type(message.get("content")) is str):
            for shape in _ORDER:
                if shape is known or shape.claims(message):
                    known = shape
                    break
    return known


def views_of(messages: Sequence[Any]) -> list[View]:
    """A history read once, with no cache."""
    listed = plain(list(messages))
    shape = shape_of(listed) or DEFAULT_SHAPE
    return [view_at(index, message, shape) for index, message in enumerate(listed)]


def view_at(index: int, message: object, shape: Shape) -> View:
    try:
        if not isinstance(message, dict):
            raise MessageError(f"it is {message!r:.80}: use a dict with a role and content")
        return shape.view(message)
    except MessageError as error:
        raise MessageError(f"message {index}: {error}") from None


def view_of(message: Message) -> View:
    """One message, in the shape that it shows."""
    return (shape_of([message]) or DEFAULT_SHAPE).view(message)
