from copy import deepcopy

import pytest

from mosaic import Config, ConfigError
from mosaic.bench.scenarios import agent
from mosaic.bench.sweep.counting import size_of
from mosaic.measure.replay import replay
from mosaic.measure.score import Recording
from mosaic.measure.strategies import find


def in_place(config):
    def strategy(messages):
        for message in messages[:-2]:
            if message["role"] == "tool":
                message["content"] = "[gone]"
        return messages

    return strategy


def copying(config):
    def hidden(message):
        return message | {"content": "[gone]"} if message["role"] == "tool" else message

    return lambda messages: [*map(hidden, messages[:-2]), *messages[-2:]]


def forgets(config):
    return lambda messages: None


def takes_messages(messages):
    return messages[-20:]


def takes_two(config, messages):
    return messages


def returns_text(config):
    return lambda messages: ["hello"]


def score_of(name, messages):
    size = size_of("estimate")
    requests = replay(messages, find(f"{__name__}:{name}")(Config(max_tokens=2000)), size).requests
    return Recording(messages, size).score(requests, 2000)


def test_an_edit_in_place_scores_as_the_same_edit_on_copies_and_spares_the_record():
    messages = agent.generate(40, 0).messages
    before = deepcopy(messages)
    score = score_of("in_place", messages)
    assert messages == before
    assert score == score_of("copying", messages)
    assert score.share("edits") < 1


@pytest.mark.parametrize("name", ["forgets", "takes_messages", "takes_two", "returns_text"])
def test_a_strategy_of_the_wrong_form_is_named(name):
    with pytest.raises(ConfigError, match=f"strategy '.*:{name}' .*def name"):
        score_of(name, agent.generate(3, 0).messages)
