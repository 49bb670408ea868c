import asyncio

import pytest
from builders import assistant, call, log_text, result, user
from pydantic_ai import Agent, ModelRetry, Tool
from pydantic_ai import messages as ai
from pydantic_ai.models.function import FunctionModel
from pydantic_ai.usage import RequestUsage, UsageLimits
from scenario import CAP, SYSTEM, TASK, Script, read_log

import mosaic
from mosaic.integrations.pydantic_ai import MosaicCapability


def as_chat(message):
    if isinstance(message, ai.ModelResponse):
        calls = [call(c.tool_call_id, c.tool_name, **c.args) for c in message.tool_calls]
        return [assistant(message.text, tool_calls=calls)]
    return [
        result(part.tool_call_id, part.model_response_str())
        if isinstance(part, ai.ToolReturnPart)
        else user(part.content if isinstance(part.content, str) else part.content[0])
        for part in message.parts
        if hasattr(part, "content")
    ]


def agent(script, capability, tool=read_log, **options):
    async def respond(messages, info):
        schemas = [
            {"name": t.name, "description": t.description, "parameters": t.parameters_json_schema}
            for t in info.function_tools
        ]
        sent = [{"role": "system", "content": info.instructions}]
        match script.reply(sent + [m for message in messages for m in as_chat(message)], schemas):
            case (call_id, name, arguments):
                part = ai.ToolCallPart(name, arguments, call_id)
            case text:
                part = ai.TextPart(text)
        return ai.ModelResponse([part], usage=RequestUsage(output_tokens=1))

    model = FunctionModel(respond)
    return Agent(model, instructions=SYSTEM, tools=[tool], capabilities=[capability], **options)


def run(script, capability, prompt=TASK, **options):
    return agent(script, capability).run(
        prompt, usage_limits=UsageLimits(request_limit=None), **options
    )


def test_200_steps_fit_and_an_early_detail_comes_back(archived):
    script = Script(200)
    done = asyncio.run(run(script, MosaicCapability(archived)))
    script.check(archived.call_llm)
    assert "tok_4821" in done.output
    assert len(done.all_messages()) < 40


def test_a_sync_run_without_an_archive_keeps_its_prefix(unarchived):
    script = Script(40, search=False)
    agent(script, MosaicCapability(unarchived)).run_sync(TASK)
    script.check(unarchived.call_llm)


def test_conversations_that_share_the_capability_stay_apart(archived):
    capability = MosaicCapability(archived)

    async def both():
        return await asyncio.gather(
            *(run(Script(20, s), capability) for s in ("tok_ann1", "tok_bob2"))
        )

    ann, bob = (done.output for done in asyncio.run(both()))
    assert "tok_ann1" in ann and "tok_bob2" not in ann
    assert "tok_bob2" in bob and "tok_ann1" not in bob


def test_a_history_stored_as_json_finds_its_archive(archived):
    first = asyncio.run(run(Script(20, search=False), MosaicCapability(archived)))
    history = ai.ModelMessagesTypeAdapter.validate_json(first.all_messages_json())
    second = asyncio.run(run(Script(0), MosaicCapability(archived), message_history=history))
    assert "tok_4821" in second.output


def test_failed_tools_stay_paired_and_under_the_cap(unarchived):
    def read_log(number: int, secret: str) -> str:
        raise ModelRetry(log_text(12, f'"job{number}"'))

    script = Script(30, search=False)
    agent(script, MosaicCapability(unarchived), read_log, retries=40).run_sync(TASK)
    script.check(unarchived.call_llm)


@pytest.mark.filterwarnings("ignore:.*RetryPromptPart")
@pytest.mark.parametrize("legacy", [False, True])
def test_a_cut_keeps_parts_and_edits_only_results(legacy):
    system = ai.SystemPromptPart("Be brief.")
    question = ai.UserPromptPart([TASK, ai.BinaryImage(b"png" * 9000, media_type="image/png")])
    signed = ai.ThinkingPart("Hm.", signature="abc")
    item = ai.ThinkingPart("So.", signature="abc", id="rs_1")
    history = [ai.ModelRequest([system, question], metadata={"user": "ann"})]
    for name in "ab":
        answer = ai.ToolReturnPart("read_log", log_text(400), name, metadata=[1])
        if legacy:
            answer = ai.RetryPromptPart(log_text(400), tool_name="read_log", tool_call_id=name)
        parts = [signed, item, ai.ToolCallPart("read_log", {}, name)]
        history += [ai.ModelResponse(parts, model_name="m"), ai.ModelRequest([answer])]
    capability = MosaicCapability(mosaic.Config(max_tokens=CAP))
    done = asyncio.run(run(Script(0, search=False), capability, None, message_history=history))
    first, *_, asked, reply, answered, _ = done.all_messages()
    assert first.parts[0] is system
    assert (asked.parts, asked.metadata["user"]) == ([question], "ann")
    assert (reply.parts, reply.model_name) == (parts, "m")
    assert answered.parts[0].content.startswith("[trimmed")
    assert answered.parts[0].outcome == "retried" if legacy else answered.parts[0].metadata == [1]


def test_feedback_on_an_answer_does_not_displace_the_task(unarchived):
    script = Script(0, search=False)
    script.reply = lambda messages, _: script.requests.append(messages) or log_text(40)
    picky = agent(script, MosaicCapability(unarchived), retries=20)

    @picky.output_validator
    def check(output: str) -> str:
        if len(script.requests) < 15:
            raise ModelRetry("Try again.")
        return output

    picky.run_sync(TASK)
    assert unarchived.call_llm.texts
    assert all(user(TASK) in request for request in script.requests)


@pytest.mark.parametrize("prompt", [TASK, None])
def test_a_step_too_large_to_keep_still_leaves_a_request(unarchived, prompt):
    script = Script(0, search=False)
    script.calls = [("read_log", {"number": 1, "secret": log_text(600)})]
    agent(script, MosaicCapability(unarchived)).run_sync(prompt)
    assert script.sizes[1] <= CAP


def chat(*parts):
    return [
        message
        for n in range(80)
        for message in (
            ai.ModelRequest([ai.UserPromptPart(f"Question {n} about gardening.")]),
            ai.ModelResponse([*parts, ai.TextPart(f"Answer {n}.")]),
        )
    ]


def after_a_cut(*earlier, later=None, tools=()):
    model = FunctionModel(lambda messages, info: ai.ModelResponse([ai.TextPart("ok")]))
    capability = MosaicCapability(mosaic.Config(max_tokens=1400))
    history = [ai.ModelRequest([ai.UserPromptPart(TASK)]), *earlier, *(later or chat())]
    talker = Agent(model, tools=tools, capabilities=[capability])
    done = talker.run_sync("Go.", message_history=history)
    assert len(done.new_messages()) == 2
    assert len(done.all_messages()) < len(history)
    return [part for message in done.all_messages() for part in message.parts]


@pytest.mark.parametrize(("provider", "kept"), [("anthropic", False), ("google-gla", True)])
def test_only_signatures_that_a_cut_spoils_are_dropped(provider, kept):
    thought = ai.ThinkingPart("Hm.", signature="abc", provider_name=provider)
    parts = after_a_cut(later=chat(thought))
    assert (ai.TextPart("Answer 79.") in parts, thought in parts) == (True, kept)


@pytest.mark.parametrize(
    "message",
    [
        ai.ModelResponse([ai.CompactionPart("Port 5433.", provider_name="anthropic")]),
        ai.ModelResponse([ai.CompactionPart(encrypted_content="abc", provider_name="openai")]),
        ai.ModelRequest([ai.CompactionPart("Port 5433.")]),
    ],
)
def test_a_compaction_part_stays_before_the_notes(message):
    first, notes, *_ = after_a_cut(message)
    assert (first, "[mosaic notes" in notes.content) == (message.parts[0], True)


def test_a_late_system_prompt_follows_the_notes():
    rule = ai.SystemPromptPart("In German.")
    assert after_a_cut(ai.ModelRequest([rule]), ai.ModelResponse([ai.TextPart("Ja.")]))[1] == rule


def test_a_failed_call_is_noted_as_failed():
    asked = ai.ModelResponse([ai.ToolCallPart("deploy", {"to": "staging"}, "a")])
    answer = ai.ToolReturnPart("deploy", "Maybe tomorrow.", "a", outcome="denied")
    assert "FAILED" in after_a_cut(asked, ai.ModelRequest([answer]))[0].content


def test_a_hosted_tools_output_reaches_the_notes():
    parts = [
        ai.NativeToolCallPart("find", {}, "a"),
        ai.NativeToolReturnPart("find", "ORD_7743", "a"),
    ]
    assert "ORD_7743" in after_a_cut(ai.ModelResponse(parts))[0].content


def test_every_record_of_a_loaded_tool_survives_and_the_other_tools_cost_nothing():
    tools = [Tool(read_log, name=f"tool_{n}", defer_loading=True) for n in range(100)]
    added = [ai.ToolAvailabilityDeltaPart(tools_added=[f"tool_{n}"]) for n in range(2)]
    asked = ai.ToolSearchCallPart(args={"queries": ["log"]}, tool_call_id="s")
    found = ai.ToolSearchReturnPart(
        content={"discovered_tools": [{"name": "tool_3"}]}, tool_call_id="s"
    )
    revealed = ai.ToolAvailabilityDeltaPart(tools_added=["tool_3"], tool_call_id="s")
    earlier = ai.ModelRequest(added), ai.ModelResponse([asked]), ai.ModelRequest([found, revealed])
    parts = after_a_cut(*earlier, tools=tools)
    kept = [*added, asked, found, revealed]
    assert [part for part in parts if part in kept] == kept


def test_a_revealed_tool_counts():
    tool = Tool(read_log, description="Reads a log. " * 600, defer_loading=True)
    with pytest.raises(mosaic.BudgetError):
        after_a_cut(
            ai.ModelRequest([ai.ToolAvailabilityDeltaPart(tools_added=["read_log"])]), tools=[tool]
        )


def test_the_providers_count_corrects_later_requests():
    sizes, history = [], []

    def respond(messages, info):
        sizes.append(2 * mosaic.count_tokens([m for each in messages for m in as_chat(each)]))
        return ai.ModelResponse([ai.TextPart("ok")], usage=RequestUsage(input_tokens=sizes[-1]))

    capability = MosaicCapability(mosaic.Config(max_tokens=2000))
    talker = Agent(FunctionModel(respond), capabilities=[capability])
    for n in range(20):
        history = talker.run_sync(log_text(8, f"job{n}"), message_history=history).all_messages()
    assert 1500 < max(sizes) <= 2000
