"""A provider on loopback, which checks each request and answers in all three APIs."""

import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple

from provider_rules import faults, prompt_size


class Call(NamedTuple):
    id: str
    name: str
    arguments: dict | str  # a string is a custom tool's input


class Seen(NamedTuple):
    method: str
    path: str
    headers: dict
    data: bytes

    @property
    def body(self):
        return json.loads(self.data)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # clients hang up, and proxies are killed
            super().handle()

    def log_message(self, *_):
        pass

    def serve(self):
        data = self.rfile.read(int(self.headers.get("content-length", 0)))
        seen = Seen(self.command, self.path, {k.lower(): v for k, v in self.headers.items()}, data)
        self.server.seen.append(seen)
        self.server.respond(self, seen)

    do_GET = do_POST = do_HEAD = do_DELETE = serve

    def send(self, status, data, headers=(("content-type", "application/json"),)):
        data = data if isinstance(data, bytes) else json.dumps(data).encode()
        self.start(status, [*headers, ("content-length", str(len(data)))])
        if self.command != "HEAD":
            self.wfile.write(data)

    def start(self, status, headers):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()

    def start_stream(self):
        self.start(200, [("content-type", "text/event-stream"), ("transfer-encoding", "chunked")])

    def chunk(self, data):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))


class Provider(ThreadingHTTPServer):
    """Set `script` to choose what the model says, or `respond` to write the whole reply."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.seen, self.faults = f"http://127.0.0.1:{self.server_port}", [], []
        self.window, self.count, self.script = 10**9, prompt_size, lambda body: "Done."
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def respond(self, handler, seen):
        api = seen.path.partition("?")[0].rpartition("/")[2]
        if api not in _REPLIES or seen.method != "POST" or "content-encoding" in seen.headers:
            return handler.send(200, {"input_tokens": 1})
        body = seen.body
        size, found = self.count(body), faults(seen.path, body)
        self.faults += found
        if found or size > self.window:
            why = "; ".join(found) or f"prompt is too long: {size} tokens > {self.window} maximum"
            return handler.send(400, {"error": {"type": "invalid_request_error", "message": why}})
        whole, events = _REPLIES[api](body["model"], self.script(body), size, len(self.seen))
        if not body.get("stream"):
            return handler.send(200, whole)
        handler.start_stream()
        for event in events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            data = event if isinstance(event, str) else json.dumps(event)
            handler.chunk(f"{name}data: {data}\n\n".encode())
        handler.chunk(b"")


def _anthropic(model, said, size, number):
    usage = {"input_tokens": size - size // 2, "cache_read_input_tokens": size // 2}
    usage |= {"cache_creation_input_tokens": 0, "output_tokens": 9}
    if isinstance(said, Call):
        block = {"type": "tool_use", "id": said.id, "name": said.name, "input": said.arguments}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(said.arguments)}
        empty, stop = block | {"input": {}}, "tool_use"
    else:
        block, delta = {"type": "text", "text": said}, {"type": "text_delta", "text": said}
        empty, stop = block | {"text": ""}, "end_turn"
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": model}
    message |= {"content": [], "stop_reason": None, "stop_sequence": None, "usage": usage}
    return message | {"content": [block], "stop_reason": stop}, [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": empty},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 9}},
        {"type": "message_stop"},
    ]


def _responses(model, said, size, number):
    if isinstance(said, dict):
        item = dict(said)
    elif not isinstance(said, Call):
        text = {"type": "output_text", "text": said, "annotations": []}
        item = {"type": "message", "role": "assistant", "content": [text]}
    elif isinstance(said.arguments, str):
        item = {"type": "custom_tool_call", "input": said.arguments}
    else:
        item = {"type": "function_call", "arguments": json.dumps(said.arguments)}
    if isinstance(said, Call):
        item |= {"call_id": said.id, "name": said.name}
    item |= {"id": f"item_{number}", "status": "completed"}
    usage = {"input_tokens": size, "input_tokens_details": {"cached_tokens": size // 2}}
    usage |= {"output_tokens": 9, "total_tokens": size + 9}
    begun = {"id": f"resp_{number}", "object": "response", "created_at": 1, "model": model}
    whole = begun | {"status": "completed", "output": [item], "usage": usage}
    return whole, [
        {"type": "response.created", "response": begun | {"usage": None}},
        {"type": "response.output_item.added", "output_index": 0, "item": item},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": whole},
    ]


def _chat(model, said, size, number):
    message, stop = {"role": "assistant", "content": said}, "stop"
    if isinstance(said, Call):
        function = {"name": said.name, "arguments": json.dumps(said.arguments)}
        call = {"index": 0, "id": said.id, "type": "function", "function": function}
        message, stop = {"role": "assistant", "content": None, "tool_calls": [call]}, "tool_calls"
    usage = {"prompt_tokens": size, "prompt_tokens_details": {"cached_tokens": size // 2}}
    usage |= {"completion_tokens": 9, "total_tokens": size + 9}
    reply = {"id": f"chat_{number}", "object": "chat.completion", "created": 1, "model": model}
    chunk = reply | {"object": "chat.completion.chunk"}
    choice = {"index": 0, "finish_reason": stop}
    return reply | {"choices": [choice | {"message": message}], "usage": usage}, [
        chunk | {"choices": [{"index": 0, "delta": message}]},
        chunk | {"choices": [choice | {"delta": {}}]},
        chunk | {"choices": [], "usage": usage},
        "[DONE]",
    ]


_REPLIES = {"messages": _anthropic, "responses": _responses, "completions": _chat}
