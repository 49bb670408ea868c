"""Short calls to a server that speaks both protocols and has a window under 40,000 tokens."""

import os

import pytest

from mosaic import ContextOverflowError
from mosaic.model import CutOffError, Model

URL, NAME = os.environ.get("MOSAIC_TEST_URL"), os.environ.get("MOSAIC_TEST_MODEL")
pytestmark = pytest.mark.skipif(
    not (URL and NAME), reason="needs MOSAIC_TEST_URL and MOSAIC_TEST_MODEL"
)


@pytest.fixture(params=["openai", "anthropic"])
def model(request):
    return Model(URL, NAME, protocol=request.param, temperature=0, max_output_tokens=64)


def test_a_question_is_answered_and_counted(model, chat):
    messages = [
        {"role": "system", "content": "Answer in one short sentence."},
        {"role": "user", "content": "What is the capital of France?"},
    ]
    first, second = chat(model, messages), chat(model, messages)
    assert "Paris" in first.text
    assert first.usage.output_tokens > 0
    assert first.usage.prompt_tokens == second.usage.prompt_tokens > 10  # cached or not
    assert model.usage == first.usage + second.usage


def test_unusual_text_is_accepted(model):
    assert "Paris" in model(
        "Answer in one short sentence.", "\ud83d 你好! What is France's capital?"
    )


def test_the_output_cap_cuts_a_reply_off(model):
    with pytest.raises(CutOffError) as caught:
        model.chat([{"role": "user", "content": "Tell a long story."}], max_output_tokens=4)
    assert caught.value.reply.text
    assert caught.value.reply.usage.output_tokens == 4


def test_an_oversized_prompt_is_an_overflow(model, chat):
    messages = [{"role": "user", "content": "The ferry left at dawn without us. " * 5000}]
    with pytest.raises(ContextOverflowError):
        chat(model, messages, max_output_tokens=4)
