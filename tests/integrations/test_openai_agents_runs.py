import asyncio

import pytest
from agents import Agent, RunConfig, Runner, SQLiteSession, function_tool
from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call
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
