import gc
import html
import json

import pytest
from builders import agent_run, assistant, call, log_text, pairing_faults, result, rounds, step

import mosaic
from mosaic.bench.scenarios import agent
from mosaic.bench.scenarios.pseudo_llm import PseudoLLM
from mosaic.measure.replay import live
from mosaic.measure.strategies import find
from mosaic.measure.text import visible_text
from mosaic.messages.request import views_of
from mosaic.tokens.estimate import estimate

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


def test_cliffcompaction_holds_the_cap_and_keeps_the_task():
    pytest.importorskip("cliffcompaction")
    run = agent_run(40, lines=10)
    strategy = find("mosaic.bench.peers.cliff:compaction")(mosaic.Config(max_tokens=BUDGET))
    for request in requests(run, strategy):
        assert mosaic.count_tokens(request) <= BUDGET
        assert request[:2] == run[:2] and not pairing_faults(request)


def test_the_word_list_keeps_names_and_no_sentence():
    run = [*agent_run(0), *step("a", "The fault is in retry_policy here."), *agent_run(20)[2:]]
    strategy = find("mosaic.bench.peers.control:word_list")(mosaic.Config(max_tokens=4000))
    final = requests(run, strategy)[-1]
    assert "retry_policy" in final[1]["content"].split("\n")
    assert "The fault" not in str(final) and mosaic.count_tokens(final) <= 4000


@pytest.mark.parametrize("name", ["langchain:summarise_best", "harness:summarise"])
def test_the_stand_in_writes_a_long_summary_of_the_conversation_for_any_peer(name):
    run, prompts = agent.generate(40, 0).messages, []
    requests(run, peer(name, prompts, max_tokens=4000))
    summary = PseudoLLM([], 1300, estimate, messages=run)(*prompts[0])
    said = "\n".join(map(visible_text, views_of(run)))
    assert estimate(summary) > 0.1 * estimate(prompts[0][1])
    assert all(line in said for line in summary.splitlines())


@pytest.mark.parametrize("wrap", [str, repr, json.dumps, html.escape, "Sum up:<m>{}</m>".format])
def test_the_stand_in_finds_the_same_lines_however_a_prompt_quotes_them(wrap):
    ask = 'Don\'t touch <b> & "café" in the page.\nThen run the tests again.'
    messages = [{"role": "user", "content": ask}]
    assert PseudoLLM([], 500, estimate, messages=messages)("", wrap(ask + " pad" * 300)) == ask


def test_a_peer_needs_a_budget():
    with pytest.raises(mosaic.ConfigError, match="set max_tokens"):
        peer("langchain:trim", max_tokens=None)
