import asyncio
from typing import Any

import pytest
from builders import log_text
from langchain.agents import create_agent
from langchain.agents.middleware import ModelResponse, wrap_model_call
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult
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
    assert len(state["messages"]) < 40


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


def test_a_checkpointed_thread_continues_from_the_compressed_history(archived):
    saver, middleware = InMemorySaver(), MosaicMiddleware(archived)
    agent(Script(20, search=False), middleware, checkpointer=saver).invoke(task(), thread("ann"))
    state = agent(Script(0), middleware, checkpointer=saver).invoke(task(), thread("ann"))
    assert "[mosaic notes" in state["messages"][0].text
    assert "tok_4821" in state["messages"][-1].text
    assert archived.archive.conversations() == ["default/ann"]


def test_a_cut_keeps_objects_and_edits_only_results_and_signed_thinking():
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
    assert reply.content == [{"type": "text", "text": "Reading."}]
    assert (reply.tool_calls, reply.response_metadata["model"]) == (history[-2].tool_calls, "m")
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
    texts = [message.text for message in state["messages"][2:] if message.type != "tool"]
    assert set(texts) <= {TASK, "Edited."}
    assert unarchived.call_llm.texts
