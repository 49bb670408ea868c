"""The real commands in processes of their own, and conversations to send them."""

import asyncio
import re
import subprocess
import sys

import httpx
from mcp import Client, StdioServerParameters

MOSAIC = [sys.executable, "-m", "mosaic"]
KEY = "sk-dummy-0123456789abcdef"
PATHS = {"chat": "/v1/chat/completions", "responses": "/v1/responses", "anthropic": "/v1/messages"}


class Served:
    def __init__(self, upstream, *flags, port=0, env=None):
        command = [*MOSAIC, "serve", "--upstream", upstream, "--port", str(port), *map(str, flags)]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env)
        self.said = ""
        while not (found := re.search(r"status: (http://[^/]+:(\d+))(\S+)", self.said)):
            self.said += (line := self.process.stderr.readline())
            assert line, self.said
        self.port, self.url = int(found[2]), f"http://127.0.0.1:{found[2]}"
        self.status_url = self.url + found[3]
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def post(self, shape, body, key=KEY):
        reply = self.http.post(PATHS[shape], json=body, headers={"x-api-key": key})
        assert reply.status_code == 200, reply.text
        return reply

    def stop(self):
        """All that it wrote."""
        if not self.process.stderr.closed:
            self.http.close()
            self.process.terminate()
            self.said += self.process.communicate(timeout=20)[1]
        return self.said


def output_of(tag, step):
    return "\n".join(f"{tag} worker {step}x{n} finished a batch in {n * 7} ms" for n in range(25))


def tool_step(shape, name, output):
    if shape == "chat":
        function = {"name": "bash", "arguments": f'{{"command": "make {name}"}}'}
        call = {"id": name, "type": "function", "function": function}
        return [
            {"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": name, "content": output},
        ]
    if shape == "responses":
        arguments = f'{{"command": "make {name}"}}'
        return [
            {"type": "function_call", "call_id": name, "name": "bash", "arguments": arguments},
            {"type": "function_call_output", "call_id": name, "output": output},
        ]
    use = {"type": "tool_use", "id": name, "name": "bash", "input": {"command": f"make {name}"}}
    result = {"type": "tool_result", "tool_use_id": name, "content": output}
    return [{"role": "assistant", "content": [use]}, {"role": "user", "content": [result]}]


def history(shape, *tags, task="Fix the flaky build."):
    """A task, then a tool step for each tag."""
    steps = [tool_step(shape, f"{tag}_{n}", output_of(tag, n)) for n, tag in enumerate(tags)]
    return [{"role": "user", "content": task}, *(message for step in steps for message in step)]


def request(shape, *tags, task="Fix the flaky build.", **fields):
    key = "input" if shape == "responses" else "messages"
    return {"model": "test-model", key: history(shape, *tags, task=task), **fields}


def growing(shape, tags, start=0, **fields):
    return [request(shape, *tags[:n], **fields) for n in range(start, len(tags) + 1)]


def over_mcp(arguments, *calls):
    """The tools that `mosaic mcp` lists, then its answer to each call."""

    async def talk():
        server = StdioServerParameters(command=MOSAIC[0], args=[*MOSAIC[1:], "mcp", *arguments])
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            return [tools] + [(await client.call_tool(*call)).content[0].text for call in calls]

    return asyncio.run(talk())
