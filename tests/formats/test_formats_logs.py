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
        {"type": "response_item", "payload": said("user", "<environment_context>x")},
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
