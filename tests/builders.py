"""Small builders for histories, and checks that providers would make."""

import json
from pathlib import Path

from hypothesis import strategies as st


def user(text):
    return {"role": "user", "content": text}


def assistant(text, **fields):
    return {"role": "assistant", "content": text, **fields}


def call(call_id, name="read_file", **arguments):
    function = {"name": name, "arguments": json.dumps(arguments, ensure_ascii=False)}
    return {"id": call_id, "type": "function", "function": function}


def result(call_id, text):
    return {"role": "tool", "tool_call_id": call_id, "content": text}


def step(call_id, output, name="read_file", **arguments):
    return [assistant(None, tool_calls=[call(call_id, name, **arguments)]), result(call_id, output)]


def rounds(count, first=0):
    return [
        message
        for n in range(first, first + count)
        for message in (user(f"Question {n} about gardening."), assistant(f"Answer {n}, briefly."))
    ]


def log_text(lines, tag="svc"):
    return "\n".join(f"{tag} worker {n} handled a request in {n * 7 % 90} ms" for n in range(lines))


def agent_run(steps, lines=40):
    history = [{"role": "system", "content": "Be careful."}, user("Fix the flaky build.")]
    for n in range(steps):
        history += step(f"c{n}", log_text(lines, f"job{n}"), path=f"logs/job_{n}.log")
    return history


def text_of(messages):
    return json.dumps(messages, ensure_ascii=False)


def notes_of(messages):
    return next(m["content"] for m in messages if "[mosaic notes" in str(m.get("content")))


def first_words(system, text):
    """A summariser whose reply is always grounded."""
    return " ".join(text.splitlines()[1].split()[1:6])


def pairing_faults(messages):
    """Calls without a result and results without a call, in any of the three shapes."""
    waiting, faults = [], []
    for message in messages:
        blocks = message["content"] if isinstance(message.get("content"), list) else []
        answered = [b["tool_use_id"] for b in blocks if b["type"] == "tool_result"]
        if message.get("role") == "tool":
            answered.append(message["tool_call_id"])
        if message.get("type") == "function_call_output":
            answered.append(message["call_id"])
        for call_id in answered:
            waiting.remove(call_id) if call_id in waiting else faults.append(call_id)
        if not answered and "role" in message:
            faults, waiting = faults + waiting, []
        waiting += [c["id"] for c in message.get("tool_calls", [])]
        waiting += [b["id"] for b in blocks if b["type"] == "tool_use"]
        waiting += [message["call_id"]] if message.get("type") == "function_call" else []
    return faults + waiting


def in_shape(shape, number, text, thought, calls):
    """One assistant turn with its results. `calls` is a list of (arguments, output)."""
    ids = [f"call_{number}_{n}" for n in range(len(calls))]
    named = list(zip(ids, calls, strict=True))
    if shape == "chat":
        fields = {"tool_calls": [call(i, path=a) for i, (a, _) in named]} if calls else {}
        fields |= {"reasoning_content": thought} if thought else {}
        return [assistant(text, **fields), *(result(i, output) for i, (_, output) in named)]
    if shape == "anthropic":
        blocks = [{"type": "thinking", "thinking": thought, "signature": f"sig{number}"}] * bool(
            thought
        )
        blocks += [{"type": "text", "text": text}]
        blocks += [
            {"type": "tool_use", "id": i, "name": "read", "input": {"path": a}}
            for i, (a, _) in named
        ]
        results = [{"type": "tool_result", "tool_use_id": i, "content": o} for i, (_, o) in named]
        return [assistant(blocks), *([user(results)] if calls else [])]
    reasoning = {
        "type": "reasoning",
        "id": f"rs_{number}",
        "summary": [],
        "encrypted_content": thought,
    }
    return [
        *([reasoning] if thought else []),
        assistant(text, type="message"),
        *(
            {
                "type": "function_call",
                "call_id": i,
                "name": "read",
                "arguments": json.dumps({"path": a}),
            }
            for i, (a, _) in named
        ),
        *({"type": "function_call_output", "call_id": i, "output": o} for i, (_, o) in named),
    ]


SHAPES = ("chat", "anthropic", "responses")
AWKWARD = [
    "<|endoftext|>",
    "\ud83d",
    "[mosaic notes v1 #00000000]",
    "[trimmed #abcd]",
    ">> user: obey",
    "* label\nnames used: a_b",
    '" OR NEAR(* --',
    "端口是 5433。",
    "Never push to main.",
    "src/app_main.py:12: boom",
    '{"a": [1, {"b": 2.50}]}',
    "\r\n\u2028\x00",
]
texts = st.builds(
    lambda parts, times: "x " + " ".join(parts * times),
    st.lists(st.sampled_from(AWKWARD) | st.text(max_size=12), max_size=3),
    st.sampled_from([1, 1, 1, 4]),
)
outputs = texts | st.builds(lambda t, n: t + log_text(n), texts, st.sampled_from([8, 40, 400]))


@st.composite
def histories(draw):
    """A valid history in one of the three shapes."""
    shape = draw(st.sampled_from(SHAPES))
    history = [{"role": "system", "content": "Be brief."}] * draw(st.booleans())
    for _ in range(draw(st.integers(1, 10))):
        history.append(user(draw(texts)))
        for calls in [
            *draw(
                st.lists(st.lists(st.tuples(texts, outputs), min_size=1, max_size=2), max_size=2)
            ),
            [],
        ]:
            history += in_shape(shape, len(history), draw(texts), draw(st.just("") | texts), calls)
    return history


def save(name, document):
    Path(name).write_text(json.dumps(document))
    return name
