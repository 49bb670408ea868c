import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from proxy_harness import growing

from mosaic.proxy.fronts import Fronts

SCRAPS = st.sampled_from(["a", "é", "\ud83d", '"messages": [', "}, {", 1, 12, None, [], {}])
MESSAGES = st.lists(SCRAPS | st.dictionaries(st.sampled_from(["role", "messages"]), SCRAPS))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    edits=st.lists(st.tuples(st.integers(0, 7), MESSAGES), min_size=2, max_size=8),
    indent=st.sampled_from([None, 1]),
    nested=st.booleans(),
)
def test_a_body_decodes_as_it_would_alone_whatever_came_before(edits, indent, nested):
    fronts, messages = Fronts(10**6), []
    for number, (dropped, added) in enumerate(edits):
        messages = messages[: max(len(messages) - dropped, 0)] + added
        body = {"model": {"messages": messages} if nested else "m", "messages": messages}
        body |= {"n": number}
        assert fronts.decoded(json.dumps(body, indent=indent).encode(), "messages") == body


@pytest.mark.parametrize("end", [b"]}", b".5]}", b'], "messages": [7]}', b'], "messages": 3}'])
def test_an_odd_end_after_a_known_front_is_read_as_it_would_be_alone(end):
    fronts, data = Fronts(10**6), b'{"messages": [1, 2, 3, 4, 5, 6]}'
    fronts.decoded(data, "messages")
    data = data.removesuffix(b"]}") + end
    assert fronts.decoded(data, "messages") == json.loads(data)
    with pytest.raises(ValueError, match=r"Expecting value|trailing comma"):
        fronts.decoded(data[: data.index(b"6")] + b"]}", "messages")


@pytest.mark.parametrize(("max_bytes", "reused"), [(10**6, True), (1000, False)])
def test_messages_are_decoded_once_if_the_body_fits_in_memory(max_bytes, reused):
    fronts = Fronts(max_bytes)
    bodies = [json.dumps(body).encode() for body in growing("responses", ["job"] * 9, start=7)]
    *_, earlier, later = (fronts.decoded(data, "input")["input"] for data in bodies)
    assert (earlier[-1] is later[len(earlier) - 1]) == reused
