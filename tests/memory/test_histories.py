import gc
import tracemalloc

from builders import assistant, log_text, rounds, user

import mosaic


def test_memory_stays_near_its_limit():
    compressor = mosaic.Compressor(mosaic.Config(max_tokens=10**6, counter=len), memory_mb=2)
    tracemalloc.start()
    for n in range(300):
        compressor.compress([user(f"{n} " + log_text(200)), *rounds(20, n)])
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 1e6 < held < 2.2e6


def test_each_message_is_counted_once_among_many_conversations():
    counted = []
    config = mosaic.Config(max_tokens=10**6, counter=lambda text: counted.append(text) or 1)
    compressor = mosaic.Compressor(config)
    histories = [[user("Hello."), assistant(f"Hello, {n}.")] for n in range(500)]
    for turn in range(5):
        for n, history in enumerate(histories):
            history += [user("More."), assistant(f"Turn {turn} of {n}.")]
            compressor.compress(history)
    assert counted.count("Turn 0 of 7.") == counted.count("Hello, 499.") == 1


def test_a_history_that_is_edited_in_the_middle_is_read_as_it_now_is():
    compressor, history = mosaic.Compressor(mosaic.Config(max_tokens=600)), rounds(100)
    compressor.compress(history)
    history[0] = user(history[0]["content"])
    history[1] = assistant("The code is 2222.")
    assert "2222" in compressor.compress(history).messages[0]["content"]
