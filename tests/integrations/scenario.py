"""A model's script, the same in every framework: read many logs, search, then report."""

from itertools import pairwise

from builders import first_words, log_text, pairing_faults

import mosaic

CAP = 4000
SYSTEM = "You maintain the build." + " Check every log with care." * 80
TASK = "Find out why the build is flaky."


def log(number, secret):
    line = f"\nthe deploy token is {secret}\n" if number == 2 else "\n"
    return log_text(6, f"job{number}") + line + log_text(6, f"task{number}")


class Summariser:
    def __init__(self):
        self.texts = []

    def __call__(self, system, text):
        self.texts.append(text)
        return first_words(system, text)


class Script:
    """Give `reply` each request as plain dicts. It returns a call, or the final text."""

    def __init__(self, steps, secret="tok_4821", search=True):
        self.calls = [("read_log", {"number": n, "secret": secret[::-1]}) for n in range(steps)]
        self.calls += [("search_history", {"query": "deploy token"})] * search
        self.requests, self.sizes = [], []

    def reply(self, messages, schemas):
        done = len(self.requests)
        self.requests.append(messages)
        self.sizes.append(mosaic.count_tokens(messages, tools=schemas))
        if done < len(self.calls):
            return (f"call_{done}", *self.calls[done])
        return str(messages[-1].get("content") or messages[-1]["output"])

    def check(self, summariser):
        assert len(self.requests) == len(self.calls) + 1
        assert CAP * 0.9 < max(self.sizes) <= CAP
        for request in self.requests:
            assert not pairing_faults(request)
            assert request[0]["content"] == SYSTEM
            assert any(message.get("content") == TASK for message in request)
        cuts = sum(after[: len(before)] != before for before, after in pairwise(self.requests))
        assert 0 < cuts < len(self.requests) / 4
        assert len(set(summariser.texts)) == len(summariser.texts) == cuts


def read_log(number: int, secret: str) -> str:
    """Read one build log."""
    return log(number, secret[::-1])  # reversed, so that only the result holds the secret
