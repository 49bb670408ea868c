import json

import pytest

from mosaic.errors import FormatError

ASK = {"role": "user", "content": "Weather?"}
PIXELS = "QUJD" * 100
IMAGE = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": PIXELS}}


def calls(*ids):
    function = {"name": "look", "arguments": "{}"}
    made = [{"id": id, "type": "function", "function": function} for id in ids]
    return {"role": "assistant", "content": None, "tool_calls": made}


def result(id, content="sun"):
    return {"role": "tool", "tool_call_id": id, "content": content}


def test_valid_chat_comes_back_unchanged_with_reused_ids_and_a_pending_call(read):
    messages = [
        {"role": "developer", "content": "Be brief.", "agent": "main"},
        {"role": "user", "content": [{"type": "image_url", "image_url": {"url": "data:,x"}}]},
        calls("a", "a"),
        result("a") | {"tool_calls": None},
        result("a", [{"type": "text", "text": "rain"}]),
        {"role": "assistant", "content": "<think>hm</think>", "reasoning": "kept"},
        {"role": "assistant", "tool_calls": calls("a")["tool_calls"]},
    ]
    conversation = read(messages)
    assert (conversation.messages, conversation.skipped) == (messages, {})
    assert conversation.format == "OpenAI chat"


def test_the_source_is_the_untouched_document_and_takes_new_messages(read):
    body = {"model": "m", "messages": [{"role": "USER", "content": "Hi"}]}
    conversation = read(body)
    assert conversation.messages == [{"role": "user", "content": "Hi"}]
    assert conversation.source.with_messages([ASK]) == {"model": "m", "messages": [ASK]}
    assert (conversation.source.document, conversation.source.key) == (body, "messages")
    assert read([ASK]).source.with_messages([]) == []


def test_legacy_function_calls_become_tool_calls(read, outline):
    call = {"role": "assistant", "function_call": {"name": "look", "arguments": {"city": "Rome"}}}
    conversation = read([ASK, call, {"role": "function", "name": "look", "content": {"t": 9}}])
    assert outline(conversation)[1:] == [
        ("assistant", None, ("look", {"city": "Rome"})),
        ("tool", '{"t": 9}'),
    ]
    _, asked, answered = conversation.messages
    assert answered["tool_call_id"] == asked["tool_calls"][0]["id"]


def test_a_list_of_call_ids_pairs_a_result(read):
    answer = {"role": "tool", "content": "sun", "tool_call_ids": ["b"]}
    assert read([calls("a", "b"), answer]).messages[1]["tool_call_id"] == "b"


def test_an_empty_list_of_calls_is_removed(read):
    reply = {"role": "assistant", "content": "Sun."}
    assert read([reply | {"tool_calls": []}]).messages == [reply]


def test_a_late_result_moves_up_to_its_call(read):
    assert read([calls("a"), ASK, result("a")]).messages == [calls("a"), result("a"), ASK]


def test_half_a_pair_gets_a_placeholder_and_is_counted(read, outline):
    conversation = read([result("x"), calls("a"), ASK])
    assert outline(conversation) == [
        ("assistant", None, ("unknown", {})),
        ("tool", "sun"),
        ("assistant", None, ("look", {})),
        ("tool", "[no result recorded]"),
        ("user", "Weather?"),
    ]
    assert list(conversation.skipped.values()) == [1, 1]


def test_anthropic_blocks_become_reasoning_calls_and_results(read, outline):
    reply = [
        {"type": "thinking", "thinking": "Look it up.", "signature": "s"},
        {"type": "redacted_thinking", "data": PIXELS},
        {"type": "tool_use", "id": "a", "name": "look", "input": {"city": "Rome"}},
    ]
    answer = [
        {"type": "tool_result", "tool_use_id": "a", "content": [IMAGE]},
        {"type": "text", "text": "And this?"},
        IMAGE,
    ]
    messages = [ASK, {"role": "assistant", "content": reply}, {"role": "user", "content": answer}]
    conversation = read({"system": [{"type": "text", "text": "Be brief."}], "messages": messages})
    picture = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{PIXELS}"}}
    assert outline(conversation) == [
        ("system", "Be brief."),
        ("user", "Weather?"),
        ("assistant", None, ("look", {"city": "Rome"})),
        ("tool", "[image]"),
        ("user", [answer[1], picture]),
    ]
    assert conversation.messages[2]["reasoning_content"] == "Look it up."
    assert conversation.skipped == {"encrypted reasoning": 1, "image (placeholder added)": 1}
    assert (conversation.format, conversation.source.messages) == ("Anthropic Messages", messages)


def test_a_server_tool_splits_its_message_and_leaves_no_binary_text(read):
    hit = {"type": "web_search_result", "title": "Rome", "encrypted_content": "x", "icon": PIXELS}
    reply = [
        {"type": "server_tool_use", "id": "a", "name": "web_search", "input": {}},
        {"type": "web_search_tool_result", "tool_use_id": "a", "content": [hit]},
        {"type": "text", "text": "Sun."},
    ]
    _, found, said = read([{"role": "assistant", "content": reply}]).messages
    assert json.loads(found["content"]) == hit | {
        "encrypted_content": "[encrypted]",
        "icon": "[binary data]",
    }
    assert said == {"role": "assistant", "content": "Sun."}


@pytest.mark.parametrize("key", [None, "input", "data"])
def test_responses_siblings_join_into_one_assistant_message(read, outline, key):
    items = [
        ASK,
        {"role": "assistant", "content": [{"type": "output_text", "text": "<think>A</think>Wait"}]},
        {"type": "function_call", "id": None, "call_id": "a", "name": "look", "arguments": "{}"},
        {"type": "custom_tool_call", "call_id": "b", "name": "patch", "input": "*** raw"},
        {"type": "reasoning", "summary": [{"type": "summary_text", "text": "B"}]},
        {"type": "custom_tool_call_output", "call_id": "b", "output": "done"},
        {"type": "function_call_output", "call_id": "a", "output": "sun"},
        {"type": "item_reference", "id": "x"},
    ]
    conversation = read({key: items} if key else items)
    assert outline(conversation)[1:] == [
        ("assistant", "Wait", ("look", {}), ("patch", {"input": "*** raw"})),
        ("tool", "done"),
        ("tool", "sun"),
    ]
    assert conversation.messages[1]["reasoning_content"] == "A\n\nB"
    assert (conversation.skipped, conversation.source.key) == ({"item_reference item": 1}, key)


def test_a_hosted_tool_is_a_call_with_its_result(read, outline):
    item = {"type": "image_generation_call", "id": "a", "revised_prompt": "sun", "result": PIXELS}
    assert outline(read([item])) == [
        ("assistant", None, ("image_generation", {"revised_prompt": "sun"})),
        ("tool", "[image]"),
    ]


def test_a_responses_request_can_have_a_string_as_input(read, outline):
    conversation = read({"model": "m", "instructions": "Be brief.", "input": "Hi"})
    assert outline(conversation) == [("system", "Be brief."), ("user", "Hi")]


def test_sharegpt_pairs_by_order_and_keeps_extra_observations(read, outline):
    turns = [
        ("Human", "Weather?"),
        ("function_call", '{"name": "look", "arguments": {"city": "Rome"}}'),
        ("observation", "sun"),
        ("observation", "wind"),
        ("gpt", 'More.<tool_call>{"name": "look"}</tool_call>'),
        ("tool", "<tool_response>\nrain\n</tool_response>"),
        ("function_call", "{broken"),
    ]
    conversation = read([{"conversations": [{"from": who, "value": v} for who, v in turns]}])
    assert outline(conversation) == [
        ("user", "Weather?"),
        ("assistant", None, ("look", {"city": "Rome"})),
        ("tool", "sun\n\nwind"),
        ("assistant", "More.", ("look", {})),
        ("tool", "rain"),
        ("assistant", "{broken"),
    ]
    assert conversation.source is None


@pytest.mark.parametrize("dump", ["dumpd", "model_dump", "messages_to_dict"])
def test_each_langchain_dump_has_its_calls_once(read, outline, dump):
    from langchain_core import messages as lc
    from langchain_core.load import dumpd

    reply = lc.AIMessage(
        [{"type": "tool_use", "id": "a", "name": "look", "input": {}}],
        tool_calls=[{"id": "a", "name": "look", "args": {}}],
        additional_kwargs={"tool_calls": calls("a")["tool_calls"]},
    )
    history = [lc.ChatMessage("Hi", role="user"), reply, lc.ToolMessage("sun", tool_call_id="a")]
    dumps = {
        "dumpd": dumpd(history),
        "model_dump": [message.model_dump() for message in history],
        "messages_to_dict": lc.messages_to_dict(history),
    }
    assert outline(read(dumps[dump])) == [
        ("user", "Hi"),
        ("assistant", None, ("look", {})),
        ("tool", "sun"),
    ]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ({"role": "narrator", "content": "x"}, "a role such as .* found 'narrator'"),
        ({"role": "user", "content": 7}, "content to be a string or a list of parts, found 7"),
        ({"role": "user", "words": ["x"]}, 'a message with "content"'),
        ("hello", "a message to be an object"),
    ],
)
def test_a_bad_message_is_named_with_its_place(read, message, expected):
    with pytest.raises(FormatError, match=f"chat.json: message 2: expected {expected}"):
        read({"messages": [ASK, message]})
    with pytest.raises(FormatError, match="conversation 2: message 2: "):
        read([{"messages": [ASK]}, {"messages": [ASK, message]}])
    with pytest.raises(FormatError, match="line 2: message 2: "):
        read({"messages": [ASK]}, {"messages": [ASK, message]})
