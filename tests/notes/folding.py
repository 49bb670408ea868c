"""Fold some messages, and give the notes."""

from builders import log_text, notes_of, step, user

import mosaic
from mosaic.measure.replay import live


def work(count):
    """Steps that leave little behind."""
    commands = (
        step(f"w{n}", log_text(40), "sh", command=f"tail -40 /tmp/x.log # {n}")
        for n in range(count)
    )
    return [message for messages in commands for message in messages]


def folded(*messages, cap=4000, steps=30, **settings):
    compressor = mosaic.Compressor(mosaic.Config(max_tokens=cap, **settings))
    history = (
        [*messages, *work(steps)]
        if messages[0]["role"] == "user"
        else [user("Go on."), *messages, *work(steps)]
    )
    *_, (_, final) = live(history, lambda m: compressor.compress(m).messages)
    return notes_of(final)


def anthropic(call_id, output, name, result=(), **arguments):
    use = {"type": "tool_use", "id": call_id, "name": name, "input": arguments}
    answer = {"type": "tool_result", "tool_use_id": call_id, "content": output, **dict(result)}
    return [{"role": "assistant", "content": [use]}, user([answer])]
