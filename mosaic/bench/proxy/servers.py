"""Start a server in a process of its own, and send it requests."""

import asyncio
import json
import socket
import subprocess
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from time import perf_counter
from typing import NamedTuple

import aiohttp

from mosaic.errors import ConfigError
from mosaic.messages.view import Message

PATIENCE = aiohttp.ClientTimeout(sock_read=20)
HEADERS = {"content-type": "application/json", "authorization": "Bearer dummy"}


class Server(NamedTuple):
    url: str
    pid: int
    session: aiohttp.ClientSession
    start_seconds: float = 0  # from the command to the first reply

    def post(self, data: bytes, query: str = "") -> "aiohttp.client._RequestContextManager":
        url = f"{self.url}/v1/chat/completions{query}"
        return self.session.post(url, data=data, headers=HEADERS, raise_for_status=True)

    async def seconds(self, data: bytes) -> tuple[float, float]:
        """To the first byte of the reply's body, and to its last."""
        start = perf_counter()
        async with self.post(data) as reply:
            await reply.content.readany()
            first = perf_counter()
            await reply.read()
            return first - start, perf_counter() - start

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) * 1024 / 1e6


def body_of(messages: Sequence[Message]) -> bytes:
    return json.dumps({"model": "gpt-5", "stream": True, "messages": messages}).encode()


@asynccontextmanager
async def started(command: Sequence[str]) -> AsyncIterator[Server]:
    """The command's last word must be followed by a port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    start, quiet = perf_counter(), subprocess.DEVNULL
    with subprocess.Popen([*command, str(port)], stdout=quiet, stderr=quiet) as process:
        try:
            connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=2)  # uvicorn waits 5 s
            async with aiohttp.ClientSession(connector=connector, timeout=PATIENCE) as session:
                server = Server(f"http://127.0.0.1:{port}", process.pid, session)
                while not await _answers(server):
                    if process.poll() is not None:
                        raise ConfigError(f"{' '.join(command)} exited with {process.returncode}")
                    await asyncio.sleep(0.005)
                yield server._replace(start_seconds=perf_counter() - start)
        finally:
            process.kill()


async def _answers(server: Server) -> bool:
    try:
        await server.seconds(body_of([{"role": "user", "content": "Hello."}]))
    except aiohttp.ClientConnectorError:
        return False
    return True
