import pickle

import httpx
import pytest
import tiktoken
from model_mocks import HELLO, Server, claude, completion

from mosaic import ContextOverflowError, ModelError
from mosaic.model import CutOffError, Reply, Usage

COUNTS = {"prompt_tokens": 100, "completion_tokens": 5}
PROSE = "The ferry left at dawn, and we did not see it again until the ice had gone. " * 120


def model_for(reply, **settings):
    protocol = "anthropic" if "stop_reason" in reply.json() else "openai"
    return Server(reply).model(protocol=protocol, **settings)


@pytest.mark.parametrize(
    ("reply", "counts"),
    [
        (completion(), (None, None, None)),
        (completion(usage=None), (None, None, None)),
        (completion(usage={"prompt_tokens": 0, "completion_tokens": 0}), (None, None, None)),
        (completion(usage={"prompt_tokens": "many", "completion_tokens": -1}), (None, None, None)),
        (completion(usage=COUNTS | {"prompt_tokens_details": None}), (100, None, 5)),
        (completion(usage=COUNTS | {"prompt_tokens_details": {"cached_tokens": 0}}), (100, 0, 5)),
        (completion(usage=COUNTS | {"prompt_cache_hit_tokens": 64}), (100, 64, 5)),
        (completion(usage=COUNTS, timings={"cache_n": 90}), (100, 90, 5)),
        (claude(usage={"input_tokens": 10, "output_tokens": 5}), (10, None, 5)),
        (claude(usage={"input_tokens": 0, "cache_read_input_tokens": 60}), (60, 60, None)),
        (claude(usage={"input_tokens": 10, "cache_creation_input_tokens": 30}), (40, None, None)),
    ],
)
def test_usage_is_normalised_and_unreported_counts_stay_unknown(reply, counts):
    assert model_for(reply).chat(HELLO) == Reply("Hi", Usage(1, *counts))


def test_a_sum_of_usage_holds_what_was_reported():
    assert Usage() + Usage(1, 10, None, 2) + Usage(1, 5, None, None) == Usage(2, 15, None, 2)


def test_the_total_includes_replies_that_failed():
    model = Server(completion(usage=COUNTS), completion("", usage=COUNTS)).model()
    model.chat(HELLO)
    with pytest.raises(ModelError):
        model.chat(HELLO)
    assert model.usage == Usage(2, 200, None, 10)


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        (completion("Half a", "length", usage=COUNTS), "Half a"),
        (claude("Half a", "max_tokens"), "Half a"),
        (completion(None, "length", message={"reasoning_content": "Hmm"}), ""),
    ],
)
def test_a_cut_off_reply_is_an_error_that_carries_it(chat, reply, text):
    with pytest.raises(CutOffError, match="max_output_tokens") as caught:
        chat(model_for(reply), HELLO)
    assert pickle.loads(pickle.dumps(caught.value)).reply.text == text


@pytest.mark.parametrize(
    "reply",
    [completion("Half", "length", usage=COUNTS), claude("Half", "model_context_window_exceeded")],
)
def test_a_reply_that_ran_out_of_window_is_an_overflow(reply):
    with pytest.raises(ContextOverflowError):
        model_for(reply, window=105).chat(HELLO)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (completion(stop="content_filter"), "content_filter"),
        (completion(stop="tool_calls"), "tool_calls"),
        (completion(stop=None), "no stop reason"),
        (completion(None, message={"refusal": "I cannot"}), "refusal"),
        (completion(None, message={"reasoning_content": "Hmm"}), "empty"),
        (completion(" \n"), "empty"),
        (claude(stop="refusal"), "refusal"),
        (claude(stop="pause_turn"), "pause_turn"),
        (claude(content=[{"type": "thinking", "thinking": "Hmm"}]), "empty"),
        (httpx.Response(200, json={"choices": []}), "no stop reason"),
        (httpx.Response(200, json={"choices": "many", "usage": 3}), "no stop reason"),
    ],
)
def test_only_a_normal_stop_with_text_is_accepted(reply, reason):
    with pytest.raises(ModelError, match=reason) as caught:
        model_for(reply).chat(HELLO)
    assert caught.type is ModelError


@pytest.mark.parametrize("stop", ["eos", "eos_token", "end_turn", "stop_sequence", "STOP"])
def test_other_words_for_a_normal_end_are_accepted(stop):
    assert model_for(completion(stop=stop)).chat(HELLO).text == "Hi"


@pytest.mark.parametrize("stop", ["MAX_TOKENS", "model_length"])
def test_other_words_for_the_cap_are_a_cut_off(stop):
    with pytest.raises(CutOffError):
        model_for(completion(stop=stop)).chat(HELLO)


def test_text_blocks_are_joined_without_the_thinking():
    blocks = [{"type": "thinking", "thinking": "Hmm"}, *({"type": "text", "text": t} for t in "ab")]
    assert model_for(claude(content=blocks)).chat(HELLO).text == "ab"


@pytest.mark.parametrize("stop", ["stop", "length"])
def test_a_silently_halved_prompt_is_an_overflow(stop):
    model = model_for(completion(stop=stop, usage={"prompt_tokens": 1026}))
    with pytest.raises(ContextOverflowError, match="read 1,026 tokens"):
        model("", PROSE)


def test_a_prompt_cut_to_exactly_the_window_is_an_overflow():
    reply = completion(usage={"prompt_tokens": 2048})
    assert model_for(reply, window=4096)("", PROSE) == "Hi"
    with pytest.raises(ContextOverflowError, match="filled its window"):
        model_for(reply, window=2048)("", PROSE)


def test_truncation_detection_can_be_turned_off():
    assert model_for(completion(usage=COUNTS), detect_truncation=False)("", PROSE) == "Hi"


def test_reasoning_that_a_template_drops_is_not_truncation():
    messages = [*HELLO, {"role": "assistant", "content": f"<think>{PROSE}</think>Hi"}, *HELLO]
    assert model_for(completion(usage=COUNTS)).chat(messages).text == "Hi"


# The o200k_base tokens in `repeated(unit)`.
TIGHT = {
    "a": 254,
    "=": 34,
    "_": 36,
    "1": 670,
    " ": 19,
    "\n": 129,
    "哈": 1003,
    "a ": 2003,
    ". ": 2003,
    "- ": 2003,
    "\xa0 ": 503,
    "don't ": 2003,
    "a.b.": 4003,
    "self.__init__(x)\n": 12002,
    "größer ": 2003,
    "中华人民共和国。": 4004,
    "ありがとうございます、": 4003,
    "प्रधानमंत्री ": 2003,
    "สวัสดีครับ": 10002,
    PROSE[:77]: 40002,
}


def repeated(unit):
    return "Read: " + unit * 2000


@pytest.mark.parametrize(("unit", "tokens"), TIGHT.items())
def test_text_that_tokenises_tightly_raises_no_false_alarm(unit, tokens):
    assert model_for(completion(usage={"prompt_tokens": tokens}))("", repeated(unit)) == "Hi"


def test_the_committed_counts_are_tiktokens(o200k):
    encode = tiktoken.get_encoding(o200k).encode
    assert {unit: len(encode(repeated(unit))) for unit in TIGHT} == TIGHT
