import asyncio

import pytest
from agents import Agent, ModelResponse, RunConfig, Runner, SQLiteSession, function_tool
from agents.models.chatcmpl_converter import Converter
from agents.run import CallModelData, ModelInputData
from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call
from agents.usage import Usage
from builders import log_text, user
from scenario import CAP, SYSTEM, TASK, Script, read_log

import mosaic
from mosaic.integrations.openai_agents import MosaicRuns


def scripted(script):
    def respond(call):
        schemas = [
            {"name": t.name, "description": t.description, "parameters": t.params_json_schema}
            for t in call.tools
        ]
        schemas += [{"name": h.tool_name, "description": h.tool_description} for h in call.handoffs]
        sent = [{"role": "system", "content": call.system_instructions}, *call.input]
        match script.reply(sent, schemas):
            case (call_id, name, arguments):
                return [function_call(name, arguments, call_id=f"{call_id}_{id(script)}")]
            case text:
                return [assistant_message(text)]

    return ScriptedModel([ModelStep.respond(respond)] * (len(script.calls) + 1))


def agent(script, runs, **options):
    tools = [function_tool(read_log), *runs.tools]
    return Agent("builder", instructions=SYSTEM, model=scripted(script), tools=tools, **options)


def run(script, runs, conversation="ann", **options):
    config = runs.run_config(conversation)
    return Runner.run(agent(script, runs), TASK, run_config=config, max_turns=300, **options)


def test_200_steps_fit_and_an_early_detail_comes_back(archived):
    script = Script(200)
    result = asyncio.run(run(script, MosaicRuns(archived)))
    script.check(archived.call_llm)
    assert "tok_4821" in result.final_output


def test_a_sync_run_without_an_archive_keeps_its_prefix_and_counts_handoffs(unarchived):
    script, runs = Script(40, search=False), MosaicRuns(unarchived)
    expert = Agent("expert", handoff_description="Knows every linker flag. " * 60)
    builder = agent(script, runs, handoffs=[expert])
    Runner.run_sync(builder, TASK, run_config=runs.run_config("ann"), max_turns=50)
    script.check(unarchived.call_llm)
    assert not runs.tools


@pytest.mark.parametrize("fixture", ["archived", "unarchived"])
def test_a_session_continues_without_summarising_again(fixture, request):
    config = request.getfixturevalue(fixture)
    runs, session = MosaicRuns(config), SQLiteSession("ann")
    first, second = Script(20, search=False), Script(0, search=False)
    asyncio.run(run(first, runs, session=session))
    asyncio.run(run(second, runs, session=session))
    session.close()
    assert second.sizes[0] <= CAP
    assert sum("job0 " in text for text in config.call_llm.texts) == 1


def test_conversations_that_share_the_adapter_stay_apart(archived):
    runs = MosaicRuns(archived)

    async def both():
        return await asyncio.gather(
            *(run(Script(20, f"tok_{n}1"), runs, n) for n in ("ann", "bob"))
        )

    ann, bob = (result.final_output for result in asyncio.run(both()))
    assert "tok_ann1" in ann and "tok_bob1" not in ann
    assert "tok_bob1" in bob and "tok_ann1" not in bob


def test_another_history_under_the_same_name_gets_none_of_the_notes(unarchived):
    runs, second = MosaicRuns(unarchived), Script(0, search=False)
    asyncio.run(run(Script(20, search=False), runs))
    asyncio.run(run(second, runs))
    assert second.requests[0][1:] == [{"role": "user", "content": TASK}]


def test_the_run_config_keeps_the_users_settings(unarchived):
    config = MosaicRuns(unarchived).run_config("ann", RunConfig(workflow_name="builds"))
    assert config.workflow_name == "builds"


def test_the_run_config_refuses_no_name_and_a_second_filter(unarchived):
    runs = MosaicRuns(unarchived)
    with pytest.raises(mosaic.ConfigError, match="use a name"):
        runs.run_config(None)
    with pytest.raises(mosaic.ConfigError, match="call_model_input_filter"):
        runs.run_config("ann", runs.run_config("bob"))


def test_the_tools_say_when_the_run_config_was_forgotten(archived):
    with pytest.raises(Exception, match="pass run_config="):
        asyncio.run(Runner.run(agent(Script(0), MosaicRuns(archived)), TASK))


def capped(max_tokens):
    return MosaicRuns(mosaic.Config(max_tokens=max_tokens))


def filtered(run_config, items, **options):
    data = CallModelData(ModelInputData(items, None), Agent("builder", **options), None)
    return asyncio.run(run_config.call_model_input_filter(data)).input


def output(call_id, text):
    return {"type": "function_call_output", "call_id": call_id, "output": text}


@pytest.mark.parametrize("lines", [1, 500])
def test_equal_results_for_a_history_that_the_server_holds_keep_their_own_ids(lines):
    config = capped(1000).run_config("ann")
    for ids in (["a", "b"], ["c", "d"], ["e"]):
        sent = filtered(config, [output(call_id, log_text(lines)) for call_id in ids])
        assert [item["call_id"] for item in sent] == ids
        assert mosaic.count_tokens(sent) <= 1000


@pytest.mark.parametrize(("model", "left"), [("claude-opus-4-5", 1), ("claude-opus-5-5", 0)])
def test_claude_gets_no_stale_signature(model, left):
    items = [user(TASK)]
    for n in range(40):
        thought = {"type": "reasoning", "id": "r", "summary": [], "encrypted_content": f"SIG{n}"}
        thought["content"] = [{"type": "reasoning_text", "text": "Hm."}]
        call = {"type": "function_call", "call_id": f"c{n}", "name": "f", "arguments": "{}"}
        items += [thought | {"provider_data": {"model": model}}, call, output(f"c{n}", log_text(5))]
    sent = filtered(capped(3000).run_config("ann"), items, model=f"litellm/anthropic/{model}")
    wire = str(Converter.items_to_messages(sent, model=model, preserve_thinking_blocks=True))
    assert (wire.count("SIG"), wire.count("SIG39")) == (left, left)


def test_deferred_tools_cost_nothing():
    def tools(**options):
        return [function_tool(read_log, name_override=f"tool_{n}", **options) for n in range(50)]

    config = capped(1000).run_config("ann")
    assert filtered(config, [user("Hi.")], tools=tools(defer_loading=True)) == [user("Hi.")]
    with pytest.raises(mosaic.BudgetError):
        filtered(config, [user("Hi.")], tools=tools())


def test_the_hooks_correct_later_requests_by_the_providers_count():
    runs, sizes, items = capped(2000), [], []
    config = runs.run_config("ann")

    def respond(call):
        sizes.append(2 * mosaic.count_tokens(call.input))
        return ModelResponse([assistant_message("ok")], Usage(input_tokens=sizes[-1]), None)

    talker = Agent("talker", model=ScriptedModel([ModelStep.respond(respond)] * 20))
    for n in range(20):
        items.append(user(log_text(8, f"job{n}")))
        done = Runner.run(talker, items, run_config=config, hooks=runs.hooks(config))
        items = asyncio.run(done).to_input_list()
    assert 1500 < max(sizes) <= 2000


def test_a_result_that_the_server_waits_for_is_never_folded():
    items = [output("a", log_text(500)), user(log_text(30)), user("Go on.")]
    sent = filtered(capped(1000).run_config("ann"), items)
    assert [item["call_id"] for item in sent if "call_id" in item] == ["a"]
    assert mosaic.count_tokens(sent) <= 1000
