import pytest


def user(uuid, parent, content, **fields):
    record = {"type": "user", "uuid": uuid, "parentUuid": parent}
    return record | {"message": {"role": "user", "content": content}} | fields


def reply(uuid, parent, id, block):
    message = {"id": id, "role": "assistant", "content": [block]}
    return {"type": "assistant", "uuid": uuid, "parentUuid": parent, "message": message}


def use(id):
    return {"type": "tool_use", "id": id, "name": "Read", "input": {}}


def answer(id):
    return [{"type": "tool_result", "tool_use_id": id, "content": id.upper()}]


def test_claude_code_merges_a_reply_across_side_branches(read, outline):
    conversation = read(
        {"type": "summary", "summary": "Two files", "leafUuid": "5"},
        user("1", None, "Read both"),
        reply("2", "1", "m", use("a")),
        user("3", "2", answer("a"), toolUseResult="A again"),
        reply("4", "2", "m", use("b")),
        reply("4", "2", "m", use("b")),
        user("5", "4", answer("b")),
    )
    assert outline(conversation) == [
        ("user", "Read both"),
        ("assistant", None, ("Read", {}), ("Read", {})),
        ("tool", "A"),
        ("tool", "B"),
    ]
    assert conversation.title == "Two files"
    assert conversation.skipped == {"event record": 1, "repeated record": 1}


def test_a_compaction_summary_is_kept_only_where_the_history_is_absent(read, outline):
    summary = user("2", "gone", "So far", isCompactSummary=True)
    whole = read(user("1", None, "Hi"), summary, user("3", "2", "Go on"))
    assert outline(whole) == [("user", "Hi"), ("user", "Go on")]
    assert whole.skipped == {"compaction summary": 1}
    assert outline(read(summary)) == [("user", "So far")]


def test_a_rewind_leaves_out_the_replaced_branch(read, outline):
    conversation = read(
        user("1", "0", "Tpyo"),
        reply("2", "1", "m", {"type": "text", "text": "What?"}),
        user("3", "0", "Typo"),
    )
    assert outline(conversation) == [("user", "Typo")]
    assert conversation.skipped == {"message on an inactive branch": 2}


def test_user_messages_are_what_the_user_typed(read, outline):
    conversation = read(
        user("1", None, "<command-name>/review</command-name><command-args>all</command-args>"),
        user("2", "1", "The skill's text", isMeta=True),
        user("3", "2", [{"type": "text", "text": "[Request interrupted by user]"}]),
        {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "Tests too"}},
    )
    assert outline(conversation) == [("user", "/review all"), ("user", "Tests too")]
    assert conversation.skipped == {"text not typed by the user": 2}


def test_a_shell_command_is_as_typed_and_its_output_is_not_the_users(read, outline):
    conversation = read(
        user("1", None, "<bash-input>git status && ls</bash-input>"),
        user("2", "1", "<bash-stdout>clean</bash-stdout><bash-stderr></bash-stderr>"),
    )
    assert outline(conversation) == [("user", "!git status && ls")]


def test_a_sidechain_loads_from_its_own_file_only(read, outline):
    side = user("2", None, "Search", isSidechain=True)
    assert outline(read(side)) == [("user", "Search")]
    assert read(user("1", None, "Hi"), side).skipped == {"subagent message": 1}


def said(role, text):
    return {"type": "message", "role": role, "content": [{"type": "input_text", "text": text}]}


def test_codex_has_each_message_once(read, outline):
    meta = {"type": "session_meta", "payload": {"base_instructions": {"text": "You code."}}}
    conversation = read(
        meta,
        {
            "type": "response_item",
            "payload": said("user", "<environment_context>x</environment_context>"),
        },
        {"type": "response_item", "payload": said("user", "Hi")},
        {"type": "event_msg", "payload": {"type": "user_message", "message": "Hi"}},
        {"type": "response_item", "payload": {"type": "reasoning", "encrypted_content": "x"}},
        {"type": "response_item", "payload": said("assistant", "Hello")},
        {"type": "compacted", "payload": {"replacement_history": [said("user", "Hi")]}},
        meta,
    )
    assert outline(conversation) == [
        ("system", "You code."),
        ("user", "Hi"),
        ("assistant", "Hello"),
    ]
    assert conversation.skipped == {
        "text not typed by the user": 1,
        "event record": 2,
        "encrypted reasoning": 1,
        "compaction summary": 1,
    }


def test_codex_logs_without_payloads_load(read, outline):
    log = read({"id": "s", "instructions": None}, {"record_type": "state"}, said("user", "Hi"))
    assert (log.format, outline(log)) == ("Codex log", [("user", "Hi")])


def item(payload):
    return {"type": "response_item", "payload": payload}


def event(kind, **fields):
    return {"type": "event_msg", "payload": {"type": kind, **fields}}


@pytest.mark.parametrize(("turns", "kept"), [(0, "SaAbB"), (1, "SaA"), (2, "S"), (9, "S")])
def test_codex_leaves_out_the_turns_that_it_rolled_back(read, turns, kept):
    roles = ["developer", "user", "assistant", "user", "assistant"]
    history = [item(said(role, text)) for role, text in zip(roles, "SaAbB", strict=True)]
    injected = item(said("user", "<skill>starts no turn</skill>"))
    log = read(
        *history, injected, event("thread_rolled_back", num_turns=turns), item(said("user", "c"))
    )
    assert [message["content"] for message in log.messages] == [*kept, "c"]


def test_codex_takes_a_failure_from_the_event_that_states_it(read):
    log = read(
        item({"type": "function_call", "call_id": "a", "name": "shell"}),
        event("exec_command_end", call_id="a", exit_code=1),
        item({"type": "function_call_output", "call_id": "a", "output": "no"}),
    )
    assert log.messages[1]["is_error"] is True


@pytest.mark.parametrize(
    ("logged", "typed"),
    [
        ("<task-notification>\n<status>ok</status>\n</task-notification>\nRead the output", None),
        ("<skill>\n<name>x</name>body</skill>", None),
        ("<bash-stdout>a</bash-stdout><bash-stderr></bash-stderr>", None),
        ("# AGENTS.md instructions for /x\n\n<INSTRUCTIONS>\nBe kind\n</INSTRUCTIONS>", None),
        ("<ide_opened_file>a.py</ide_opened_file>\nFix it", "Fix it"),
        ("Fix it\n\n<system-reminder>\nBe kind\n</system-reminder>\n", "Fix it"),
        ("<error_log>boom</error_log>", ...),
        ("<skill> tags are broken", ...),
        ("Why this?\n```\n<system-reminder>x</system-reminder>\n```\n", ...),
    ],
)
def test_only_what_a_client_injected_leaves_a_users_message(read, logged, typed):
    expected = {None: [], ...: [logged]}.get(typed, [typed])
    claude = read(user("1", None, "Hi"), user("2", "1", logged))
    codex = read(item(said("user", "Hi")), item(said("user", logged)))
    for log in (claude, codex):
        assert [message["content"] for message in log.messages[1:]] == expected
        assert log.skipped == ({} if typed is ... else {"text not typed by the user": 1})


def test_a_result_logged_before_its_call_answers_it_with_its_status(read, outline):
    failed = [answer("a")[0] | {"is_error": True}]
    log = read(user("1", None, "Go"), user("3", "2", failed), reply("2", "1", "m", use("a")))
    assert outline(log) == [("user", "Go"), ("assistant", None, ("Read", {})), ("tool", "A")]
    assert (log.messages[2]["is_error"], log.skipped) == (True, {})


def test_a_result_with_no_call_is_not_given_to_a_later_call_that_has_its_own(read):
    log = read(
        user("1", None, answer("a")), reply("2", "1", "m", use("a")), user("3", "2", answer("a"))
    )
    assert [message["content"] for message in log.messages] == [None, "A", None, "A"]
    assert log.skipped == {"missing tool call (placeholder added)": 1}
