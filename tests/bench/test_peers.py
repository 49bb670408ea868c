import gc

import pytest
from builders import agent_run, assistant, call, log_text, pairing_faults, result, rounds, step

import mosaic
from mosaic.measure.replay import live
from mosaic.measure.strategies import find

EXACT = ["langchain:trim", "langchain:summarise_best", "harness:summarise", "harness:tiered"]
ALL = [*EXACT, "langchain:summarise_defaults", "langchain:summarise_fast"]
BUDGET = 1500


def peer(name, prompts=None, max_tokens=BUDGET):
    pytest.importorskip("pydantic_ai_harness" if name.startswith("harness") else "langchain")

    def call_llm(system, text):
        if prompts is not None:
            prompts.append((system, text))
        return "The story so far."

    config = mosaic.Config(max_tokens=max_tokens, call_llm=call_llm)
    return find(f"mosaic.bench.peers.{name}")(config)


def requests(messages, strategy):
    return [request for _, request in live(messages, strategy)]


@pytest.mark.parametrize("name", ALL)
def test_an_agent_run_keeps_its_system_prompt_its_pairs_and_its_newest_step(name):
    run, strategy = agent_run(25, lines=10), peer(name)
    outputs = list(live(run, strategy))
    for point, request in outputs:
        assert request[0] is run[0]
        assert request[-1] is run[point - 1]
        assert not pairing_faults(request)
    assert mosaic.count_tokens(outputs[-1][1]) < mosaic.count_tokens(run)
    assert len(strategy.seconds) == len(outputs)


@pytest.mark.parametrize("name", EXACT)
def test_the_exact_counter_holds_the_budget_on_plain_chat(name):
    sent = requests(rounds(30), peer(name, max_tokens=300))
    assert max(map(mosaic.count_tokens, sent[:-1])) <= 300


@pytest.mark.parametrize("name", EXACT)
def test_an_oversized_step_is_gone_one_step_later(name):
    calls = assistant(None, tool_calls=[call("big"), call("small")])
    run = [*agent_run(2, lines=5), calls, result("big", log_text(300)), result("small", "ok")]
    assert mosaic.count_tokens(requests([*run, *step("next", "ok")], peer(name))[-1]) <= BUDGET


@pytest.mark.parametrize("name", ALL)
def test_messages_left_alone_are_the_same_objects(name):
    odd = {"id": "a", "type": "function", "function": {"name": "run", "arguments": "not JSON"}}
    run = [*rounds(2), assistant(None, tool_calls=[odd], reasoning_content="Hm."), result("a", "")]
    assert list(map(id, requests(run, peer(name))[-1])) == list(map(id, run))


@pytest.mark.parametrize("name", ["langchain:summarise_best", "harness:summarise"])
def test_the_summariser_gets_the_peers_own_prompt_with_whole_results(name):
    prompts = []
    final = requests(agent_run(12, lines=20), peer(name, prompts))[-1]
    assert "<messages>" in prompts[0][1]
    assert "job0 worker 19 " in prompts[0][1]
    assert "The story so far." in final[1]["content"]


def test_the_harness_keeps_the_task_beside_its_summary():
    final = requests(agent_run(12, lines=20), peer("harness:summarise"))[-1]
    assert final[2] == {"role": "user", "content": "Fix the flaky build."}


def test_a_different_history_starts_afresh():
    strategy, other = peer("langchain:trim"), rounds(2, first=7)
    strategy(rounds(1))
    assert strategy(other) == other


def test_the_tiered_store_finds_a_cleared_result_and_is_deleted_with_the_strategy():
    strategy = peer("harness:tiered")
    final = requests(agent_run(12, lines=20), strategy)[-1]
    assert "job0 worker" not in str(final)
    assert "job0 worker" in strategy.search("job0")
    folder = strategy.database.parent
    del strategy
    gc.collect()
    assert not folder.exists()


def test_a_peer_needs_a_budget():
    with pytest.raises(mosaic.ConfigError, match="set max_tokens"):
        peer("langchain:trim", max_tokens=None)
