"""`Model`: its settings, its calls and its running total."""

import math
from collections.abc import Mapping, Sequence
from threading import Lock
from typing import Any

import httpx

from mosaic.errors import ConfigError, ModelError
from mosaic.model import checks, sending
from mosaic.model.endpoint import ANTHROPIC, DEEPSEEK, Endpoint
from mosaic.model.protocols import WIRES, Turn, encode, turns_of
from mosaic.model.reply import Reply, Usage

LONGEST_ERROR = 600
_usage_lock = Lock()  # not one for each model, which could then be neither copied nor pickled


class Model:
    """A chat model on a server. Call it as `call_llm`, or through `chat`.

    One instance may be shared by threads and event loops, and needs no closing.
    """

    def __init__(
        self,
        base_url: str,
        model: str,
        *,
        protocol: str | None = None,
        api_key_env: str | None = None,
        window: int = 8192,
        instructions: str = "",
        max_output_tokens: int = 1024,
        temperature: float | None = None,
        deadline_s: float = 120,
        retries: int = 3,
        detect_truncation: bool = True,
        extra_body: Mapping[str, Any] | None = None,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._endpoint = Endpoint.of(base_url, api_key_env)
        if protocol is None:
            protocol = "anthropic" if self._endpoint.provider == ANTHROPIC else "openai"
        _require(protocol in list(WIRES), "protocol", protocol, '"openai" or "anthropic"')
        _require(isinstance(model, str) and model.strip(), "model", model, "the model's name")
        _require(isinstance(instructions, str), "instructions", instructions, "a string")
        _require_whole("window", window, 1)
        _require_whole("max_output_tokens", max_output_tokens, 1)
        _require_whole("retries", retries, 0)
        _require(_is_amount(deadline_s) and deadline_s, "deadline_s", deadline_s, "seconds above 0")
        if temperature is not None:
            _require(_is_amount(temperature), "temperature", temperature, "a number of at least 0")
        if not isinstance(transport, httpx.AsyncBaseTransport | None):
            raise ConfigError("transport: use an async httpx transport, for sync calls too")

        self.base_url, self.model, self.protocol = self._endpoint.url(), model, protocol
        self.window, self.instructions = window, instructions
        self.max_output_tokens, self.deadline_s = max_output_tokens, deadline_s
        self.retries, self.detect_truncation = retries, detect_truncation
        self.usage = Usage()
        self._transport = transport
        self._fields: dict[str, Any] = {"model": model, "temperature": temperature}
        if self._endpoint.provider == DEEPSEEK:  # it thinks by default, and charges that to the cap
            self._fields["thinking"] = {"type": "disabled"}
        self._fields |= _extra_fields(extra_body)

    def __repr__(self) -> str:
        return f"Model({self.base_url!r}, {self.model!r}, protocol={self.protocol!r})"

    def __call__(self, system_prompt: str, text: str) -> str:
        return sending.run(self.acall(system_prompt, text))

    async def acall(self, system_prompt: str, text: str) -> str:
        """The reply's text, with `instructions` appended to the system prompt."""
        system = "\n\n".join(filter(None, (system_prompt, self.instructions)))
        messages = [{"role": "system", "content": system}, {"role": "user", "content": text}]
        return (await self.achat(messages)).text

    def chat(
        self, messages: Sequence[Mapping[str, Any]], *, max_output_tokens: int | None = None
    ) -> Reply:
        """The complete reply to plain role/content messages. Anything less is a `ModelError`."""
        return sending.run(self.achat(messages, max_output_tokens=max_output_tokens))

    async def achat(
        self, messages: Sequence[Mapping[str, Any]], *, max_output_tokens: int | None = None
    ) -> Reply:
        cap = self.max_output_tokens if max_output_tokens is None else max_output_tokens
        _require_whole("max_output_tokens", cap, 1)
        turns, key = turns_of(messages), self._endpoint.key()
        try:
            return await self._ask(turns, cap, key)
        except ModelError as error:
            # Servers echo keys. Shortening comes second, or it could leave half of one.
            said = str(error).replace(key, "[key]") if key else str(error)
            error.args = (f"{self.model} at {self.base_url}: {said[:LONGEST_ERROR]}",)
            raise

    async def _ask(self, turns: list[Turn], cap: int, key: str) -> Reply:
        wire = WIRES[self.protocol]
        fields = wire.body(self._endpoint, turns, cap) | self._fields
        body = await sending.post(
            wire.url(self._endpoint),
            wire.headers(self._endpoint, key),
            encode({name: value for name, value in fields.items() if value is not None}),
            transport=self._transport,
            deadline_s=self.deadline_s,
            retries=self.retries,
        )
        answer = wire.read(body)
        with _usage_lock:  # before the checks, since a failed reply is billed too
            self.usage += answer.usage
        if self.detect_truncation:
            checks.require_whole_prompt(turns, answer.usage, self.window)
        return checks.whole_reply(answer, cap, self.window)


def _require(holds: object, name: str, value: object, wanted: str) -> None:
    if not holds:
        raise ConfigError(f"{name}={value!r:.80}: use {wanted}")


def _require_whole(name: str, value: int, least: int) -> None:
    _require(type(value) is int and value >= least, name, value, f"a whole number from {least} up")


def _is_amount(value: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < math.inf


def _extra_fields(extra_body: Mapping[str, Any] | None) -> dict[str, Any]:
    try:
        fields = {} if extra_body is None else {**extra_body}
        encode(fields)
    except (TypeError, ValueError):
        raise ConfigError("extra_body: use a dict that can be written as JSON") from None
    if fields.get("stream") or "messages" in fields:
        raise ConfigError("extra_body: leave out stream and messages, which the client sets")
    return fields
