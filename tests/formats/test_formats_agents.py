"""One exchange, with a call that fails, as each agent and provider writes it."""

import json

import pytest
from pydantic_ai import messages as ai

from mosaic.cli import main
from mosaic.messages.request import views_of

LS = {"command": "ls"}
EXCHANGE = [("user", "List"), ("assistant", "On it", ("bash", LS)), ("tool", "denied")]


def text(words):
    return {"type": "text", "text": words}


def say(role, content, **fields):
    return {"role": role, "content": content, **fields}


def entry(id, parent, message):
    return {"type": "message", "id": id, "parentId": parent, "message": message}


def event(kind, **data):
    return {"type": kind, "data": data}


GEMINI = [
    {"role": "user", "parts": [{"text": "List"}]},
    {"role": "model", "parts": [{"text": "On it"}, {"functionCall": {"name": "bash", "args": LS}}]},
    {"parts": [{"function_response": {"name": "bash", "response": {"error": "denied"}}}]},
]
BEDROCK = [
    say("user", [{"text": "List"}]),
    say(
        "assistant",
        [{"text": "On it"}, {"toolUse": {"toolUseId": "a", "name": "bash", "input": LS}}],
    ),
    say(
        "user",
        [{"toolResult": {"toolUseId": "a", "content": [{"text": "denied"}], "status": "error"}}],
    ),
]
ANTHROPIC = [
    say("user", "List"),
    say("assistant", [text("On it"), {"type": "tool_use", "id": "a", "name": "bash", "input": LS}]),
    say(
        "user", [{"type": "tool_result", "tool_use_id": "a", "content": "denied", "is_error": True}]
    ),
]
TOOL_PART = {
    "type": "tool",
    "tool": "bash",
    "callID": "a",
    "state": {"status": "error", "input": LS, "error": "denied"},
}
OPENCODE = [
    {
        "info": {"role": "user", "summary": {"diffs": []}},
        "parts": [text("List"), text("Called the Read tool") | {"synthetic": True}],
    },
    {"info": {"role": "assistant"}, "parts": [{"type": "step-start"}, text("On it"), TOOL_PART]},
    {"info": {"role": "user"}, "parts": [{"type": "compaction"}]},
    {"info": {"role": "assistant", "summary": True}, "parts": [text("So far")]},
    {"info": {"role": "user", "id": "last"}, "parts": [text("Undone")]},
]
PI = [
    {"type": "session", "id": "s"},
    entry("1", None, say("user", "List")),
    entry("2", "1", say("assistant", [text("Abandoned")])),
    entry(
        "3",
        "1",
        say(
            "assistant",
            [text("On it"), {"type": "toolCall", "id": "a", "name": "bash", "arguments": LS}],
        ),
    ),
    entry("4", "3", say("toolResult", [text("denied")], toolCallId="a", isError=True)),
    {"type": "compaction", "id": "5", "parentId": "4", "summary": "So far"},
]
COPILOT = [
    event("session.start"),
    event("user.message", content="List", transformedContent="<current_datetime>"),
    event("user.message", content="A skill's text", source="skill-pdf"),
    event(
        "assistant.message",
        content="On it",
        toolRequests=[{"toolCallId": "a", "name": "bash", "arguments": LS}],
    ),
    event("assistant.message", content="A subagent's", parentToolCallId="a"),
    event("tool.execution_complete", toolCallId="a", success=False, error={"message": "denied"}),
]
PYDANTIC = ai.ModelMessagesTypeAdapter.dump_python(
    [
        ai.ModelRequest([ai.UserPromptPart("List")]),
        ai.ModelResponse([ai.TextPart("On it"), ai.ToolCallPart("bash", LS, "a")]),
        ai.ModelRequest([ai.ToolReturnPart("bash", "denied", "a", outcome="denied")]),
    ],
    mode="json",
)
LANGCHAIN = [
    {"type": "human", "content": "List"},
    {"type": "ai", "content": "On it", "tool_calls": [{"id": "a", "name": "bash", "args": LS}]},
    {"type": "tool", "content": "denied", "tool_call_id": "a", "status": "error"},
]
CALL = {"id": "a", "type": "function", "function": {"name": "bash", "arguments": json.dumps(LS)}}
OUTPUT = {"type": "function_call", "call_id": "a", **CALL["function"]}
FAILED = {"extra": {"returncode": 1}}
MINI = [
    [say("assistant", "On it\n\n```mswea_bash_command\nls\n```"), say("user", "denied", **FAILED)],
    [
        say("assistant", "On it", tool_calls=[CALL]),
        say("tool", "denied", tool_call_id="a", **FAILED),
    ],
    [
        {"object": "response", "output": [say("assistant", "On it"), OUTPUT]},
        {"type": "function_call_output", "call_id": "a", "output": "denied", **FAILED},
    ],
]


def mini(*messages):
    return {"trajectory_format": "mini-swe-agent-1.1", "messages": [say("user", "List"), *messages]}


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Gemini", [{"contents": GEMINI}]),
        ("Bedrock", [BEDROCK]),
        ("Anthropic Messages", [{"trajectory": ANTHROPIC}]),
        ("Anthropic Messages", [{"trajectory": {"messages": ANTHROPIC}}]),
        ("OpenCode export", [{"info": {"revert": {"messageID": "last"}}, "messages": OPENCODE}]),
        ("pi log", PI),
        ("pi log", [{"trajectory": PI}]),
        ("Copilot CLI log", COPILOT),
        ("Pydantic AI", [PYDANTIC]),
        ("LangChain", [LANGCHAIN]),
        *(("mini-swe-agent log", [mini(*turn, say("exit", "LimitsExceeded"))]) for turn in MINI),
    ],
)
def test_the_exchange_reads_the_same_and_the_compressor_sees_the_failure(
    read, outline, name, values
):
    conversation = read(*values)
    assert (conversation.format, outline(conversation)) == (name, EXCHANGE)
    assert views_of(conversation.messages)[2].results[0].status == "failed"


def test_mini_swe_agent_tells_its_user_from_its_reminders_and_its_output(read, outline):
    log = mini(
        say("assistant", "No command"),
        say("user", "Please always provide EXACTLY ONE action"),
        say("assistant", "```bash\nrm a\n```"),
        say(
            "user",
            "Command not executed. The user rejected your command with the following message: No",
        ),
        say("assistant", "```bash\nls\n```"),
        say("user", "a.py"),
    )
    assert outline(read(log))[1:] == [
        ("assistant", "No command"),
        ("assistant", "```bash\nrm a\n```"),
        ("user", "No"),
        ("assistant", None, ("bash", LS)),
        ("tool", "a.py"),
    ]


@pytest.mark.parametrize(
    ("call", "output"),
    [
        ("<function=bash>\n<parameter=command>ls</parameter>\n</function>", "OBSERVATION:\na"),
        (  # OpenHands stops the model before the closing tag
            "<function=bash>\n<parameter=command>\nls\n</parameter>\n",
            "EXECUTION RESULT of [bash]:\na",
        ),
        ("```bash\nls\n```", "<observation>a</observation>"),
        (
            '<tool_call>{"name": "bash", "arguments": {"command": "ls"}}</tool_call>',
            "<tool_response>",
        ),
    ],
)
def test_marked_output_in_a_users_turn_is_a_result(read, outline, call, output):
    log = read(
        [
            say("assistant", call),
            say("user", output),
            say("assistant", "Done"),
            say("user", "Thanks"),
        ]
    )
    assert outline(log) == [
        ("assistant", None, ("bash", LS)),
        ("tool", output),
        ("assistant", "Done"),
        ("user", "Thanks"),
    ]


@pytest.mark.parametrize("mark", [{"message_type": "observation"}, {}], ids=["1.x", "0.x"])
def test_swe_agent_ran_its_action_and_the_next_turn_is_the_output(read, outline, mark):
    thought = "Not\n```bash\nrm a\n```\nbut:"
    history = [
        say("user", "List", **mark),
        say("assistant", f"{thought}\n```\nls\n```", thought=f"{thought}\n", action="ls\n"),
        say("user", "a.py\nbash-$", **mark),
    ]
    assert outline(read({"trajectory": [{"action": "ls\n"}], "history": history})) == [
        ("user", "List"),
        ("assistant", thought, ("bash", LS)),
        ("tool", "a.py\nbash-$"),
    ]


@pytest.mark.parametrize(
    ("revert", "said", "undone"),
    [
        ({}, ["1", "2\n3", "4"], None),
        ({"messageID": "m4"}, ["1", "2\n3"], 1),
        ({"messageID": "m23", "partID": "p3"}, ["1", "2"], 1),
    ],
)
def test_opencode_undoes_from_a_message_or_from_one_of_its_parts(read, revert, said, undone):
    messages = [
        {"info": {"role": role, "id": f"m{ns}"}, "parts": [text(n) | {"id": f"p{n}"} for n in ns]}
        for role, ns in (("user", "1"), ("assistant", "23"), ("user", "4"))
    ]
    export = read({"info": {"revert": revert}, "messages": messages})
    assert [message["content"] for message in export.messages] == said
    assert export.skipped.get("message on an inactive branch") == undone


def test_cline_may_answer_a_native_call_in_text_and_under_another_name(read, outline):
    task = [text("<task>\nList\n</task>"), text("<environment_details>\n</environment_details>")]
    call = {"type": "tool_use", "id": "a", "name": "use_subagents", "input": LS}
    answer = [text("[subagents] Result:\na.py")]
    assert outline(read([say("user", task), say("assistant", [call]), say("user", answer)])) == [
        ("user", "List"),
        ("assistant", None, ("use_subagents", LS)),
        ("tool", "a.py"),
    ]


def test_pi_logs_of_the_first_version_have_no_ids_and_keep_aborted_replies(read, outline):
    said = say("user", "/mode"), say("assistant", [], stopReason="aborted"), say("user", "List")
    log = read({"type": "session", "id": "s"}, *({"type": "message", "message": m} for m in said))
    assert outline(log) == [("user", "/mode"), ("user", "List")]


def test_pis_system_prompt_is_in_named_sections(read, outline):
    system = say("system", "", sections={"preamble": "Help.", "gone": None, "cwd": "<cwd>/</cwd>"})
    log = read(entry("1", None, system), entry("2", "1", say("user", "List")))
    assert outline(log) == [("system", "Help.\n<cwd>/</cwd>"), ("user", "List")]


def test_a_chat_about_a_command_stays_a_chat(read):
    messages = [say("assistant", "Try\n```bash\nls\n```"), say("user", "That printed nothing")]
    assert read(messages).messages == messages


def test_cline_has_calls_results_and_only_typed_words_from_the_user(read, outline):
    details = text("<environment_details>\n# Open tabs\n</environment_details>")
    denial = "The user denied this operation."
    log = read(
        [
            say("user", [text("<task>\nFix it\n</task>"), details]),
            say("assistant", [text("First\n<read_file>\n<path>a.xml</path>\n</read_file>")]),
            say(
                "user",
                [text("[read_file for 'a.xml'] Result:"), text("<answer>4</answer>"), details],
            ),
            say("assistant", "<execute_command><command>ls</command></execute_command>"),
            say("user", [text(f"[execute_command for 'ls'] Result:\n{denial}"), details]),
            say("assistant", "Hm"),
            say("user", [text("[ERROR] You did not use a tool"), details]),
            say(
                "assistant",
                "<ask_followup_question><question>Why?</question></ask_followup_question>",
            ),
            say(
                "user",
                [
                    text("[ask_followup_question for 'Why?'] Result:"),
                    text("<answer>\nSlow\n</answer>"),
                ],
            ),
        ]
    )
    assert outline(log) == [
        ("user", "Fix it"),
        ("assistant", "First", ("read_file", {"path": "a.xml"})),
        ("tool", "<answer>4</answer>"),
        ("assistant", None, ("execute_command", LS)),
        ("tool", denial),
        ("assistant", "Hm"),
        ("assistant", None, ("ask_followup_question", {"question": "Why?"})),
        ("tool", "[the user's next message]"),
        ("user", "Slow"),
    ]
    assert [m.get("is_error") for m in log.messages if m["role"] == "tool"] == [None, True, None]


@pytest.fixture
def compressed(tmp_path):
    def compressed(body):
        given, out = tmp_path / "in.json", tmp_path / "out.json"
        given.write_text(json.dumps(body))
        assert main(["compress", str(given), "--max-tokens", "2000", "-o", str(out)]) == 0
        return json.loads(out.read_text())

    return compressed


@pytest.mark.parametrize(
    ("key", "turns", "beside"),
    [
        ("contents", GEMINI, {"systemInstruction": {"parts": [{"text": "Be brief"}]}}),
        (
            "messages",
            BEDROCK,
            {"modelId": "m", "system": [{"text": "Be brief"}, {"cachePoint": {}}]},
        ),
    ],
)
def test_compress_gives_a_body_back_in_its_own_shape(read, compressed, key, turns, beside):
    body = beside | {key: turns * 100}
    smaller = compressed(body)
    assert len(smaller[key]) < 300 and smaller[key][-3:] == turns
    assert smaller == beside | {key: smaller[key]}
    assert read(smaller).messages[0] == say("system", "Be brief")
    assert read(smaller).format == read(body).format


@pytest.mark.parametrize("key", ["input", "contents"])
def test_a_string_stands_for_one_message_and_comes_back_as_a_string(read, compressed, key):
    body = {"model": "m", key: "Hi"}
    assert read(body).messages == [say("user", "Hi")]
    assert compressed(body) == body
