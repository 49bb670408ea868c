import asyncio
from typing import Any

import pytest
from builders import log_text, rounds
from langchain.agents import create_agent
from langchain.agents.middleware import ModelResponse, wrap_model_call
from langchain_core.exceptions import ContextOverflowError
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.checkpoint.memory import InMemorySaver
from scenario import CAP, SYSTEM, TASK, Script, read_log

import mosaic
from mosaic.integrations.langchain import MosaicMiddleware


class Scripted(BaseChatModel):
    script: Any
    received: list = []  # noqa: RUF012 (pydantic copies it)
    _llm_type = "scripted"

    def bind_tools(self, tools, **_):
        return self.bind(schemas=[convert_to_openai_tool(tool) for tool in tools])

    def _generate(self, messages, stop=None, run_manager=None, schemas=()):
        self.received = messages
        sent = convert_to_openai_messages(messages)
        match self.script.reply(sent, schemas):
            case (call_id, name, args):
                reply = AIMessage("", tool_calls=[{"id": call_id, "name": name, "args": args}])
            case text:
                reply = AIMessage(text)
        return ChatResult(generations=[ChatGeneration(message=reply)])


def agent(script, *middleware, **options):
    model = script if isinstance(script, Scripted) else Scripted(script=script)
    return create_agent(model, [read_log], system_prompt=SYSTEM, middleware=middleware, **options)


def task(*earlier):
    return {"messages": [*earlier, HumanMessage(TASK)]}


def thread(name):
    return {"configurable": {"thread_id": name}} if name else {}


def test_200_steps_fit_and_an_early_detail_comes_back(archived):
    script = Script(200)
    state = agent(script, MosaicMiddleware(archived)).invoke(task())
    script.check(archived.call_llm)
    assert "tok_4821" in state["messages"][-1].text
    assert state.keys() == {"messages"}
    assert len(state["messages"]) == 2 * len(script.requests)


def test_an_async_run_without_an_archive_keeps_its_prefix(unarchived):
    script, middleware = Script(40, search=False), MosaicMiddleware(unarchived)
    asyncio.run(agent(script, middleware).ainvoke(task()))
    script.check(unarchived.call_llm)
    assert not middleware.tools


@pytest.mark.parametrize("threads", [("ann", "bob"), (None, None)])
def test_conversations_that_share_the_middleware_stay_apart(archived, threads):
    middleware = MosaicMiddleware(archived)

    async def both():
        scripts = Script(20, "tok_ann1"), Script(20, "tok_bob2")
        pairs = zip(scripts, threads, strict=True)
        return await asyncio.gather(
            *(agent(s, middleware).ainvoke(task(), thread(t)) for s, t in pairs)
        )

    ann, bob = (state["messages"][-1].text for state in asyncio.run(both()))
    assert "tok_ann1" in ann and "tok_bob2" not in ann
    assert "tok_bob2" in bob and "tok_ann1" not in bob


def test_a_history_passed_back_without_a_thread_finds_its_archive(archived):
    first = agent(Script(20, search=False), MosaicMiddleware(archived)).invoke(task())
    second = agent(Script(0), MosaicMiddleware(archived)).invoke(task(*first["messages"]))
    assert "tok_4821" in second["messages"][-1].text


def test_a_checkpointed_thread_continues_from_its_cut_in_another_process(archived):
    saver, first, second = InMemorySaver(), Script(20, search=False), Script(0)
    agent(first, MosaicMiddleware(archived), checkpointer=saver).invoke(task(), thread("ann"))
    later = agent(second, MosaicMiddleware(archived), checkpointer=saver)
    state = later.invoke(task(), thread("ann"))
    assert "[mosaic notes" in second.requests[0][1]["content"]
    assert sum("job0 " in text for text in archived.call_llm.texts) == 1
    assert "tok_4821" in state["messages"][-1].text
    assert archived.archive.conversations() == ["default/ann"]


def test_a_cut_keeps_objects_and_edits_only_results():
    image = {"type": "image", "base64": "aGk=" * 5000, "mime_type": "image/png"}
    question = HumanMessage([{"type": "text", "text": TASK}, image], id="q", name="ann")
    thought = {"type": "thinking", "thinking": "Hm.", "signature": "abc"}
    history = [question]
    for name in "ab":
        call = {"id": name, "name": "read_log", "args": {}}
        content = [thought, {"type": "text", "text": "Reading."}]
        history.append(AIMessage(content, tool_calls=[call], response_metadata={"model": "m"}))
        history.append(ToolMessage(log_text(400), tool_call_id=name, artifact=[1], id=name))
    model = Scripted(script=Script(0, search=False))
    agent(model, MosaicMiddleware(mosaic.Config(max_tokens=CAP))).invoke({"messages": history})
    *_, kept, reply, result = model.received
    assert kept is question
    assert reply is history[-2]
    assert result.text.startswith("[trimmed")
    assert (result.id, result.artifact) == ("b", [1])


def test_other_middleware_keeps_its_edit_of_the_reply_and_its_reminder_is_not_stored(unarchived):
    @wrap_model_call
    def outer(request, handler):
        (reply,) = handler(
            request.override(messages=[*request.messages, HumanMessage("Hurry.")])
        ).result
        return ModelResponse([reply.model_copy(update={"content": "Edited."})])

    state = agent(Script(20, search=False), outer, MosaicMiddleware(unarchived)).invoke(task())
    texts = [message.text for message in state["messages"] if message.type != "tool"]
    assert set(texts) <= {TASK, "Edited."}
    assert unarchived.call_llm.texts


class Recording(BaseChatModel):
    """Answers at once. It counts `ratio` times what mosaic does, and refuses more than `window`."""

    requests: list = []  # noqa: RUF012
    sizes: list = []  # noqa: RUF012
    model_name: str = "small"
    use_previous_response_id: bool = False
    ratio: float = 0
    window: int = 10**6
    _llm_type = "recording"

    def bind_tools(self, tools, **_):
        return self

    def _generate(self, messages, stop=None, run_manager=None):
        size = mosaic.count_tokens([{"role": "user", "content": m.text} for m in messages])
        if size > self.window:
            raise ContextOverflowError("too long")
        self.requests.append(messages)
        self.sizes.append(counted := int(size * self.ratio))
        usage = {"input_tokens": counted, "output_tokens": 1, "total_tokens": counted + 1}
        reply = AIMessage("ok", usage_metadata=usage, response_metadata={"id": "resp_new"})
        return ChatResult(generations=[ChatGeneration(message=reply)])


def sent(history, tools=(), cap=1000, **options):
    model, middleware = Recording(**options), MosaicMiddleware(mosaic.Config(max_tokens=cap))
    create_agent(model, tools, middleware=[middleware]).invoke({"messages": history})
    return model.requests[-1]


def chat(*blocks, **fields):
    return [
        message
        for n in range(80)
        for message in (
            HumanMessage(f"Question {n} about gardening."),
            AIMessage([*blocks, {"type": "text", "text": f"Answer {n}."}], **fields),
        )
    ]


def test_the_graph_gains_no_step_and_the_notes_are_not_streamed(unarchived):
    plain, ours = (
        agent(Script(20, search=False), *m) for m in ([], [MosaicMiddleware(unarchived)])
    )
    assert ours.get_graph().nodes.keys() == plain.get_graph().nodes.keys()
    streamed = [message.text for message, _ in ours.stream(task(), stream_mode="messages")]
    assert unarchived.call_llm.texts
    assert not any("[mosaic notes" in text for text in streamed)


THOUGHT = {"type": "thinking", "thinking": "Hm.", "signature": "SIG"}


@pytest.mark.parametrize(
    "history",
    [
        chat(THOUGHT),
        chat({"type": "reasoning", "reasoning": "Hm.", "extras": {"signature": "SIG"}}),
        chat({"type": "reasoning_content", "reasoning_content": {"text": "", "signature": "SIG"}}),
        chat({"type": "non_standard", "value": {"type": "redacted_thinking", "data": "SIG"}}),
        chat(additional_kwargs={"thinking_blocks": [THOUGHT]}),
        chat(additional_kwargs={"reasoning_details": [{"format": "anthropic", "data": "SIG"}]}),
    ],
)
def test_no_stale_signature_is_sent_under_any_key(history):
    request = sent([*history, HumanMessage("Go.")])
    assert request[-2].text == "Answer 79."
    assert "SIG" not in str(request)
    assert "SIG" in str(history[-1])


def test_gemini_gets_its_signatures_back():
    history = chat(THOUGHT, response_metadata={"model_provider": "google_genai"})
    request = sent([*history, HumanMessage("Go.")])
    assert len(request) < len(history)
    assert request[-2] is history[-1]


@pytest.mark.parametrize(("model", "kept"), [("claude-opus-4-5", True), ("claude-opus-5-5", False)])
def test_the_newest_thinking_stays_unless_the_model_binds_it(model, kept):
    reply = AIMessage([THOUGHT], tool_calls=[{"id": "a", "name": "read_log", "args": {}}])
    history = [*chat(), HumanMessage("Go."), reply, ToolMessage("Fine.", tool_call_id="a")]
    request = sent(history, model_name=model)
    assert ("SIG" in str(request), request[-2].tool_calls) == (kept, reply.tool_calls)


def test_deferred_tools_cost_nothing():
    def tools(**options):
        make = StructuredTool.from_function
        return [make(read_log, name=f"tool_{n}", **options) for n in range(50)]

    assert sent([HumanMessage("Hi.")], tools(extras={"defer_loading": True}))[0].text == "Hi."
    with pytest.raises(mosaic.BudgetError):
        sent([HumanMessage("Hi.")], tools())


@pytest.mark.parametrize("fields", [{"content": "Port 5433."}, {"encrypted_content": "abc"}])
def test_a_providers_compaction_stays_first(fields):
    compaction = AIMessage([{"type": "compaction", **fields}])
    request = sent([HumanMessage("Old."), compaction, *chat(), HumanMessage("Go.")])
    assert request[0] is compaction
    assert "[mosaic notes" in request[1].text


def test_a_late_system_message_follows_a_users():
    history = [*rounds(2), *rounds(1)[:1], ("system", "In German."), ("ai", "Ja."), *chat()]
    request = sent([*history, HumanMessage("Go.")])
    assert [message.type for message in request[:4]] == ["human", "system", "ai", "human"]
    assert request[1].text == "In German."


def test_a_failed_call_is_noted_as_failed():
    reply = AIMessage("", tool_calls=[{"id": "a", "name": "deploy", "args": {"to": "staging"}}])
    answer = ToolMessage("Maybe tomorrow.", tool_call_id="a", status="error")
    assert (
        "FAILED"
        in sent([HumanMessage(TASK), reply, answer, *chat(), ("user", "Go.")], cap=1400)[0].text
    )


@pytest.mark.parametrize(
    "blocks",
    [
        [{"type": "mcp_call", "id": "m", "name": "find", "arguments": "{}", "output": "ORD_77431"}],
        [
            {"type": "server_tool_call", "id": "m", "name": "find", "args": {}},
            {"type": "server_tool_result", "tool_call_id": "m", "output": "ORD_77431"},
        ],
    ],
)
def test_a_hosted_tools_output_reaches_the_notes(blocks):
    request = sent([HumanMessage("Find it."), AIMessage(blocks), *chat(), HumanMessage("Go.")])
    assert "ORD_77431" in request[0].text


def test_the_providers_count_corrects_later_requests():
    model, messages = Recording(ratio=2), []
    middleware = MosaicMiddleware(mosaic.Config(max_tokens=2000))
    talker = create_agent(model, middleware=[middleware])
    for n in range(20):
        messages = talker.invoke({"messages": [*messages, log_text(8, f"job{n}")]})["messages"]
    assert 1500 < max(model.sizes) <= 2000


def test_a_request_refused_as_too_long_is_sent_again_smaller():
    request = sent([*chat(), HumanMessage("Go.")], cap=100_000, window=1400)
    assert ("[mosaic notes" in request[0].text, request[-1].text) == (True, "Go.")


def test_a_cut_ends_the_providers_chain_of_responses():
    history = [*chat(response_metadata={"id": "resp_1"}), HumanMessage("Go.")]
    assert "resp_1" not in str(sent(history, use_previous_response_id=True))
    assert "resp_1" in str(sent(history[-3:], use_previous_response_id=True))
