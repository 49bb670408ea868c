import json

import httpx

import mosaic
from mosaic.bench.scenarios import prose
from mosaic.bench.studies import targets


def test_a_whole_history_costs_the_cache_and_the_summariser_what_kept_results_do():
    breaks, calls = targets.whole_against_kept(steps=60)
    assert breaks.value == breaks.other > 0
    assert calls.value == calls.other > 0


def test_the_estimate_follows_a_server_that_counts_half_as_much_again():
    def server(request):
        counted = mosaic.count_tokens(json.loads(request.content)["messages"]) * 3 // 2
        choice = {"message": {"content": "A"}, "finish_reason": "length"}
        return httpx.Response(200, json={"choices": [choice], "usage": {"prompt_tokens": counted}})

    model = mosaic.Model("http://server.test/v1", "small", transport=httpx.MockTransport(server))
    error, largest = targets.estimate_error(model)
    assert error.value < 5
    assert 80 < largest.value <= 100


def test_the_prose_never_repeats():
    texts = [message["content"] for message in prose.generate(500, 1).messages]
    assert len(set(texts)) == 1000
