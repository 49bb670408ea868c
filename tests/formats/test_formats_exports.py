import pytest

from mosaic.errors import FormatError


def message(role, content, **fields):
    if isinstance(content, str):
        content = {"content_type": "text", "parts": [content]}
    return {"author": {"role": role}, "content": content} | fields


def chatgpt(*messages):
    nodes = enumerate([None, *messages])
    mapping = {str(n): {"message": m, "parent": str(n - 1) if n else None} for n, m in nodes}
    return {"title": "Trip", "mapping": mapping, "current_node": str(len(messages))}


def test_chatgpt_follows_the_current_branch_or_else_the_last(read, outline):
    export = chatgpt(message("system", ""), message("user", "Hi"), message("assistant", "One"))
    export["mapping"]["retry"] = {"message": message("assistant", "Two"), "parent": "2"}
    conversation = read([export])
    assert outline(conversation) == [("user", "Hi"), ("assistant", "One")]
    assert conversation.skipped == {"message on an inactive branch": 1, "blank message": 1}
    assert conversation.title == "Trip"
    assert outline(read(export | {"current_node": "gone"}))[-1] == ("assistant", "Two")


def test_chatgpt_instructions_images_reasoning_and_tools(read, outline):
    photo = {"content_type": "image_asset_pointer", "asset_pointer": "file-service://x"}
    export = chatgpt(
        message("user", {"content_type": "user_editable_context", "user_instructions": "Rhyme."}),
        message("user", {"content_type": "multimodal_text", "parts": [photo, "Where?"]}),
        message("assistant", {"content_type": "thoughts", "thoughts": [{"content": "Search."}]}),
        message("assistant", {"content_type": "code", "text": "find()"}, recipient="web.run"),
        message("tool", {"content_type": "tether_browsing_display", "result": "A"}),
        message("tool", {"content_type": "tether_quote", "text": "B"}),
        message("assistant", "【Rome】【3:1†source】\ue200cite\ue202turn0search1\ue201."),
    )
    conversation = read(export)
    assert outline(conversation) == [
        ("system", "Rhyme."),
        ("user", "[image]\nWhere?"),
        ("assistant", None, ("web_run", {"input": "find()"})),
        ("tool", "A\n\nB"),
        ("assistant", "【Rome】."),
    ]
    assert conversation.messages[2]["reasoning_content"] == "Search."


def test_a_loop_of_parents_is_an_error(read):
    export = chatgpt(message("user", "Hi"))
    export["mapping"]["0"]["parent"] = "1"
    with pytest.raises(FormatError, match="found a loop"):
        read(export)


def test_claude_ai_has_each_text_once_with_uploads_and_tools(read, outline):
    question = {
        "sender": "human",
        "text": "Sum it",
        "content": [{"type": "text", "text": "Sum it"}],
        "attachments": [{"file_name": "a.csv", "extracted_content": "1,2"}],
        "files": [{"file_name": "a.csv"}, {"file_name": "b.png", "file_kind": "image"}],
    }
    work = [
        {"type": "tool_use", "id": None, "name": "repl", "input": {"code": "1+2"}},
        {"type": "tool_result", "name": "repl", "content": [{"type": "text", "text": "3"}]},
    ]
    reply = {"sender": "assistant", "text": "<antThinking>Easy.</antThinking> Three", "content": []}
    conversation = read(
        {"chat_messages": [question, {"sender": "assistant", "content": work}, reply]}
    )
    assert outline(conversation) == [
        ("user", "Sum it\n[file: a.csv]\n1,2\n[image: b.png]"),
        ("assistant", None, ("repl", {"code": "1+2"})),
        ("tool", "3"),
        ("assistant", "Three"),
    ]
    assert conversation.messages[-1]["reasoning_content"] == "Easy."


def test_claude_ai_follows_the_current_leaf(read, outline):
    links = {"a": "root", "b": "a", "c": "a"}
    messages = [
        {"uuid": uuid, "parent_message_uuid": parent, "sender": "human", "text": uuid}
        for uuid, parent in links.items()
    ]
    conversation = read({"chat_messages": messages, "current_leaf_message_uuid": "b"})
    assert outline(conversation) == [("user", "a"), ("user", "b")]
    assert conversation.skipped == {"message on an inactive branch": 1}


def test_empty_conversations_are_counted(read):
    texts = [[], [" "], ["Hi"]]
    export = [{"chat_messages": [{"sender": "human", "text": t} for t in ts]} for ts in texts]
    assert read(export).skipped == {"empty conversation": 2, "blank message": 1}
