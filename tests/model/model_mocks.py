"""Scripted servers and the bodies that real ones send."""

import json

import httpx

from mosaic.model import Model

URL = "http://models.test/v1"
HELLO = [{"role": "user", "content": "Hello"}]


def completion(text="Hi", stop="stop", *, message=(), **fields):
    said = {"role": "assistant", "content": text, **dict(message)}
    return httpx.Response(
        200, json={"choices": [{"message": said, "finish_reason": stop}], **fields}
    )


def claude(text="Hi", stop="end_turn", **fields):
    body = {"content": [{"type": "text", "text": text}], "stop_reason": stop, **fields}
    return httpx.Response(200, json=body)


def failure(status, message="No", *, headers=None, **fields):
    return httpx.Response(status, headers=headers, json={"error": {"message": message, **fields}})


class Server:
    """Gives its outcomes in order, then repeats the last."""

    def __init__(self, *outcomes):
        self.outcomes, self.requests = outcomes or [completion()], []

    def __call__(self, request):
        outcome = self.outcomes[min(len(self.requests), len(self.outcomes) - 1)]
        self.requests.append(request)
        if isinstance(outcome, Exception):
            raise outcome
        return httpx.Response(outcome.status_code, headers=outcome.headers, content=outcome.content)

    def model(self, url=URL, **settings):
        return Model(url, "small", transport=httpx.MockTransport(self), **settings)

    @property
    def body(self):
        return json.loads(self.requests[-1].content)
