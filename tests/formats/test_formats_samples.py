"""What must hold for any input: real files, and small documents with a value replaced."""

import contextlib
import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mosaic.errors import FormatError
from mosaic.formats import files, load, loads

FORMATS = {
    "anthropic_messages": "Anthropic Messages",
    "chatgpt": "ChatGPT export",
    "claude_ai": "Claude.ai export",
    "claude_code": "Claude Code log",
    "codex": "Codex log",
    "langchain": "LangChain",
    "openai_chat": "OpenAI chat",
    "openai_finetune": "OpenAI chat",
    "openai_responses": "OpenAI Responses",
    "sharegpt": "ShareGPT",
}
CALL = {"id": "a", "type": "function", "function": {"name": "f", "arguments": "{}"}}
BLOCKS = [
    {"type": "thinking", "thinking": "Hm"},
    {"type": "text", "text": "Hi"},
    {"type": "tool_use", "id": "a", "name": "f", "input": {}},
    {"type": "tool_result", "tool_use_id": "a", "content": [{"type": "image", "source": {}}]},
]
NODE = {"author": {"role": "assistant"}, "content": {"parts": ["Hi"]}, "recipient": "all"}
DOCUMENTS = [
    [{"role": "assistant", "tool_calls": [CALL]}, {"role": "tool", "content": "x"}],
    {"system": "Hi", "messages": [{"role": "assistant", "content": BLOCKS}]},
    {"input": [{"type": "function_call", "call_id": "a", "name": "f"}, {"type": "reasoning"}]},
    [{"conversations": [{"from": "gpt", "value": "Hi"}, {"from": "observation", "value": "x"}]}],
    [{"type": "ai", "data": {"content": "", "additional_kwargs": {"tool_calls": [CALL]}}}],
    [{"type": "assistant", "uuid": "1", "message": {"id": "m", "content": BLOCKS}}],
    [{"type": "response_item", "payload": {"role": "user", "content": [{"type": "input_text"}]}}],
    [{"current_node": "1", "mapping": {"1": {"parent": None, "message": NODE}}}],
    [{"chat_messages": [{"sender": "assistant", "content": BLOCKS, "files": [{}]}]}],
    {
        "systemInstruction": {"parts": [{"text": "Hi"}]},
        "contents": [
            {"role": "model", "parts": [{"functionCall": {"name": "f"}, "thoughtSignature": "s"}]},
            {
                "parts": [
                    {"functionResponse": {"name": "f", "response": {"error": "x"}, "parts": []}}
                ]
            },
        ],
    },
    {
        "system": [{"text": "Hi"}],
        "messages": [
            {
                "role": "assistant",
                "content": [
                    {"reasoningContent": {"reasoningText": {"signature": "s"}}},
                    {"toolUse": {"toolUseId": "a", "name": "f"}},
                ],
            },
            {
                "role": "user",
                "content": [{"toolResult": {"toolUseId": "a", "content": [{"text": "x"}]}}],
            },
        ],
    },
    {
        "info": {"revert": {}},
        "messages": [
            {
                "info": {"role": "assistant"},
                "parts": [{"type": "tool", "tool": "f", "state": {"output": "x"}}],
            }
        ],
    },
    [
        {
            "type": "message",
            "id": "1",
            "parentId": None,
            "message": {"role": "assistant", "content": [{"type": "toolCall", "name": "f"}]},
        }
    ],
    [
        {
            "type": "assistant.message",
            "data": {"reasoningText": "Hm", "toolRequests": [{"name": "f"}]},
        },
        {"type": "tool.execution_complete", "data": {"result": {"content": "x"}}},
    ],
    [
        {
            "kind": "request",
            "parts": [
                {"part_kind": "user-prompt", "content": [{"kind": "image-url"}]},
                {"part_kind": "tool-return", "content": "x", "outcome": "failed"},
            ],
        }
    ],
    {
        "trajectory_format": "mini-swe-agent-1",
        "messages": [
            {"role": "assistant", "content": "```bash\nls\n```"},
            {"role": "user", "content": "x", "extra": {"returncode": 1}},
        ],
    },
    [
        {"role": "user", "content": "<task>a</task><environment_details>"},
        {"role": "assistant", "content": BLOCKS[:3]},
        {"role": "user", "content": [{"type": "text", "text": "[f] Result:"}, *BLOCKS[1::2]]},
    ],
]
JUNK = [None, 0, True, "", "a", "1", "user", "tool", "text", [], {}, [[]], [None], [{}], *BLOCKS]


def assert_sendable(messages):
    waiting = []
    for message in messages:
        content = message.get("content")
        assert isinstance(content, str | None) or all(isinstance(part, dict) for part in content)
        if message["role"] == "tool":
            waiting.remove(message["tool_call_id"])
            continue
        assert message["role"] in ("system", "developer", "user", "assistant")
        assert not waiting
        calls = message.get("tool_calls") or []
        assert content is not None or calls
        assert all(isinstance(call["function"]["arguments"], str) for call in calls)
        waiting = [call["id"] for call in calls]


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@settings(max_examples=1000)
@given(st.sampled_from(DOCUMENTS), st.data())
def test_a_damaged_document_loads_as_valid_messages_or_is_refused(document, data):
    document = copy.deepcopy(document)
    for _ in range(data.draw(st.integers(1, 3))):
        places = list(slots(document))
        parent, key = places[data.draw(st.integers(0, len(places) - 1))]
        parent[key] = copy.deepcopy(data.draw(st.sampled_from(JUNK)))
    with contextlib.suppress(FormatError):
        for conversation in loads(json.dumps(document).encode(), "damaged.json"):
            assert_sendable(conversation.messages)


@pytest.mark.parametrize(("folder", "name"), FORMATS.items())
def test_real_files_are_recognised_and_sendable(shared, folder, name):
    for path in files(shared / "data/formats" / folder):
        for conversation in load(path):
            assert conversation.format == name
            assert_sendable(conversation.messages)


@pytest.mark.parametrize(
    ("name", "format", "results"),
    [
        ("copilot_cli_events.jsonl", "Copilot CLI log", 68),
        ("mwaskom__seaborn-3069.traj.json", "mini-swe-agent log", 50),
        ("pylint-dev__pylint-6528.traj.json", "mini-swe-agent log", 95),
    ],
)
def test_real_agent_logs_have_one_typed_message_and_every_result(shared, name, format, results):
    (conversation,) = load(shared / "data/raw" / name)
    roles = [message["role"] for message in conversation.messages]
    assert (conversation.format, roles.count("user"), roles.count("tool")) == (format, 1, results)
    assert not any("placeholder" in reason for reason in conversation.skipped)
    assert_sendable(conversation.messages)


def test_real_chat_transcripts_come_back_unchanged(shared):
    for path in files(shared / "data/agents"):
        assert load(path)[0].messages == json.loads(path.read_bytes())


def test_a_real_claude_code_log_keeps_every_call_across_its_compaction(shared):
    (path,) = files(shared / "data/formats/claude_code")
    messages = load(path)[0].messages
    assert sum(len(message.get("tool_calls", ())) for message in messages) == 105
    assert sum(message["role"] == "tool" for message in messages) == 104  # one is pending
