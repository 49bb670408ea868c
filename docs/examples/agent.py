"""A tool-calling agent with no framework, for a local OpenAI-compatible server.

It answers questions about the files in the current folder, one question a line:

    python agent.py http://127.0.0.1:8080/v1 MODEL
"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from uuid import uuid4

import httpx

import mosaic

MAX_TOKENS = 6000  # leaves room for the reply in a window of 8,192
REPLY_TOKENS = 500
MAX_STEPS = 50
SYSTEM = "Answer questions about the files in the current folder."
READ_FILE = {
    "type": "function",
    "function": {
        "name": "read_file",
        "description": "Read a text file in the current folder.",
        "parameters": {
            "type": "object",
            "properties": {"path": {"type": "string"}},
            "required": ["path"],
        },
    },
}


def read_file(arguments: str) -> str:
    try:
        path = Path(json.loads(arguments)["path"]).resolve()
        return path.relative_to(Path.cwd()).read_text()  # raises if the path leads outside
    except (OSError, ValueError, KeyError, TypeError) as error:
        return f"Cannot read that: {error!r}"


def chat(
    client: httpx.Client, model: str, archive: mosaic.Archive, questions: Iterable[str]
) -> Iterator[str]:
    config = mosaic.Config(max_tokens=MAX_TOKENS, archive=archive)
    compressor, memory = mosaic.Compressor(config), mosaic.Tools(config)
    tools = [READ_FILE, *memory.schemas()]
    request = {"model": model, "tools": tools, "max_tokens": REPLY_TOKENS}
    messages: list[dict[str, Any]] = [{"role": "system", "content": SYSTEM}]
    for question in questions:
        messages.append({"role": "user", "content": question})
        for _ in range(MAX_STEPS):
            result = compressor.compress(request | {"messages": messages})
            answer = client.post("chat/completions", json=result.request).raise_for_status().json()
            compressor.observe(result, answer.get("usage"))
            reply = answer["choices"][0]["message"]
            messages = [*result.messages, reply]
            if not reply.get("tool_calls"):
                break
            for call in reply["tool_calls"]:
                name, arguments = call["function"]["name"], call["function"]["arguments"]
                output = (
                    read_file(arguments) if name == "read_file" else memory.handle(name, arguments)
                )
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": output})
        yield reply.get("content") or "(no answer)"


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with (
        httpx.Client(base_url=sys.argv[1], timeout=600) as client,
        mosaic.Archive("memory.db", conversation=uuid4().hex) as archive,
    ):
        for answer in chat(client, sys.argv[2], archive, filter(None, map(str.strip, sys.stdin))):
            print(answer, flush=True)
