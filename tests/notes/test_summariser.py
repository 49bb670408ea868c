import asyncio
import re
import threading

import pytest
from builders import agent_run, assistant, first_words, log_text, notes_of, rounds, step, user

import mosaic


def raising(system, text):
    raise TimeoutError("no reply")


BAD = {
    "raises": raising,
    "none": lambda s, t: None,
    "blank": lambda s, t: " \n",
    "refusal": lambda s, t: "I'm sorry, but I can't help with that gardening question.",
    "refusal in Chinese": lambda s, t: "抱歉，我无法回答 gardening question",
    "asks for input": lambda s, t: "Please provide the conversation about gardening.",
    "error page": lambda s, t: "Error 503: question failed",
    "tool call": lambda s, t: '<tool_call>{"name": "gardening"}</tool_call>',
    "next step": lambda s, t: "Let me answer the next gardening question.",
    "unrelated": lambda s, t: "Paris has many bridges over the Seine.",
    "preamble alone": lambda s, t: "Here is the summary:",
    "punctuation": lambda s, t: "...",
    "loop": lambda s, t: "gardening question " * 25,
    "thinking alone": lambda s, t: "<think>gardening question",
    "stock error": lambda s, t: "Internal question server error",
    "late refusal": lambda s, t: "Thanks, but I can't help with that gardening question.",
    "echo": lambda s, t: t * 2,
}


@pytest.mark.parametrize("call_llm", BAD.values(), ids=BAD)
def test_a_bad_summary_replaces_nothing_and_is_reported(call_llm, caplog):
    events = []
    config = mosaic.Config(call_llm=call_llm, on_compress=events.append)
    assert mosaic.compress(rounds(60), config) == rounds(60)
    assert [(event.originals, bool(event.failure)) for event in events] == [([], True)]
    assert "summariser failed" in caplog.text


def test_under_the_cap_model_free_notes_stand_in():
    history, events = [user("Never deploy on Friday."), assistant("OK."), *rounds(200)], []
    config = mosaic.Config(max_tokens=800, call_llm=raising, on_compress=events.append)
    assert mosaic.compress(history, config) == mosaic.compress(
        history, mosaic.Config(max_tokens=800)
    )
    assert isinstance(events[0].failure, TimeoutError)


@pytest.mark.parametrize(
    "reply",
    [
        "gardening",
        "3",
        "Unable to answer question 3 about gardening",
        "园艺",
        "The user asked some questions on gardens",
    ],
)
def test_a_short_grounded_reply_is_valid(reply):
    history = [user("聊聊园艺"), *rounds(60)]
    assert f"\nsummary: {reply}\n" in notes_of(
        mosaic.compress(history, mosaic.Config(call_llm=lambda s, t: reply))
    )


def test_a_backlog_and_a_giant_message_are_shown_whole_in_pieces():
    shown = []
    config = mosaic.Config(
        summary_window=1000, call_llm=lambda s, t: shown.append(t) or "worker gardening"
    )
    mosaic.compress([user("Read."), *step("a", log_text(900)), *rounds(400)], config)
    assert max(mosaic.count_tokens([user(text)]) for text in shown) <= 1000
    assert all(line in "".join(shown) for line in log_text(900).splitlines())


def test_an_overflow_is_retried_in_smaller_pieces():
    def call_llm(system, text):
        if len(text) > 1500:
            raise mosaic.ContextOverflowError("too long")
        return first_words(system, text)

    assert len(mosaic.compress(rounds(200), mosaic.Config(call_llm=call_llm))) == 102


def test_details_and_rules_that_a_summary_misses_are_kept_by_code():
    history = [user("Always answer in French. The staging port is 5433."), assistant("Oui.")]
    history += [user("Read it."), *step("a", "API_TIMEOUT = 45", path="conf/prod.ini"), *rounds(60)]
    notes = notes_of(mosaic.compress(history, mosaic.Config(call_llm=lambda s, t: "gardening")))
    for detail in ("Always answer in French.", "port is 5433", "conf/prod.ini", "API_TIMEOUT = 45"):
        assert detail in notes


def test_a_summary_cannot_pass_for_a_quote():
    config = mosaic.Config(call_llm=lambda s, t: ">> user: gardening question")
    assert "\n>> user" not in notes_of(mosaic.compress(rounds(60), config))


def test_images_reach_the_summariser_as_a_placeholder():
    shown, image = (
        [],
        {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "QUJD" * 999}},
    )
    mosaic.compress(
        [user([image]), *rounds(60)], mosaic.Config(call_llm=lambda s, t: shown.append(t))
    )
    assert "[attachment]" in shown[0]
    assert "QUJD" not in shown[0]


def test_an_error_in_on_compress_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        mosaic.compress(rounds(60), mosaic.Config(on_compress=lambda event: 1 / 0))


def test_async_callbacks_are_awaited_and_refused_by_the_sync_call():
    events = []

    async def call_llm(system, text):
        return "gardening"

    async def on_compress(event):
        events.append(event)

    config = mosaic.Config(call_llm=call_llm, on_compress=on_compress)
    assert "\nsummary: gardening\n" in notes_of(asyncio.run(mosaic.acompress(rounds(60), config)))
    assert events[0].originals == rounds(10)
    mosaic.forget()
    with pytest.raises(mosaic.ConfigError, match="acompress"):
        mosaic.compress(rounds(60), config)


def test_each_round_is_in_one_transcript_and_the_oldest_summaries_go_first():
    shown, history = [], []

    def call_llm(system, text):
        numbers = re.findall(r"Question (\d+)", text.partition("</transcript")[0])
        shown.extend(numbers)
        return f"gardening {' '.join(numbers)}"

    config = mosaic.Config(call_llm=call_llm, heavy_budget=500)
    for n in range(60):
        history = mosaic.compress(history + rounds(10, first=10 * n), config)
    kept = [int(n) for n in re.findall(r"gardening (\d+)", notes_of(history))]
    assert shown == [str(n) for n in range(550)]
    assert 0 < kept[0] < 540
    assert kept == list(range(kept[0], 550, 10))


def test_a_summary_that_fills_the_notes_is_cut_and_leaves_the_first_task():
    reply = "\n".join(f"Question {n} was about gardening." for n in range(30))
    budget = mosaic.count_tokens([user(reply)]) + 15
    config = mosaic.Config(heavy_budget=budget, heavy_window=50, call_llm=lambda s, t: reply)
    notes = notes_of(mosaic.compress(rounds(100), config))
    assert "user: Question 0 about gardening." in notes
    assert "summary: Question 0 was about gardening." in notes


@pytest.mark.parametrize(
    "reply", ["The user talked about family.", "The user's son loves peanuts and gardening."]
)
def test_a_vague_or_wrong_summary_leaves_the_opening_words(reply):
    facts = ["My son is allergic to peanuts.", "No toques la base de datos.", "絶対に消さないで。"]
    history = [m for fact in facts for m in (user(fact), assistant("OK."))] + rounds(70)
    config = mosaic.Config(call_llm=lambda s, t: reply + " Question about gardening.")
    assert all(fact in notes_of(mosaic.compress(history, config)) for fact in facts)


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        (
            "東京のホテルと電車の予算を教えてください。",
            "The user plans a trip and asked about trains.",
        ),
        (
            "¿Cuánto cuesta viajar en tren desde Madrid hasta Sevilla?",
            "The user asked about the fare.",
        ),
        ("What is the fare for the train to the coast?", "Пользователь спросил о цене билета."),
    ],
)
def test_a_summary_in_another_language_is_accepted(said, reply):
    output = mosaic.compress(
        [user(said), assistant(said)] * 60, mosaic.Config(call_llm=lambda s, t: reply)
    )
    assert f"summary: {reply}" in notes_of(output)


def test_a_dead_summariser_is_asked_rarely_and_does_not_stop_the_folds():
    calls, history, longest = [], [], 0
    config = mosaic.Config(call_llm=lambda s, t: calls.append(t))
    for n in range(400):
        history = mosaic.compress(history + rounds(1, n), config)
        longest = max(longest, len(history))
    assert (len(calls) <= 6, longest <= 130) == (True, True)


def test_a_summariser_that_comes_back_is_used_again():
    calls, history = [], []
    config = mosaic.Config(
        call_llm=lambda s, t: calls.append(t) or (len(calls) > 3 and "gardening")
    )
    for n in range(200):
        history = mosaic.compress(history + rounds(1, n), config)
    assert "summary: gardening" in notes_of(history)


@pytest.mark.parametrize("run", [mosaic.compress, lambda *a: asyncio.run(mosaic.acompress(*a))])
def test_pieces_are_summarised_at_the_same_time_and_each_is_told_the_task(run):
    together, shown = threading.Barrier(2, timeout=5), []

    def call_llm(system, text):
        shown.append(text)
        if len(shown) <= 2:
            together.wait()
        return "worker handled a request"

    events = []
    config = mosaic.Config(max_tokens=3000, call_llm=call_llm, on_compress=events.append)
    run(agent_run(40), config)
    assert events[0].failure is None
    assert all("Fix the flaky build." in text and "logs/job_" in text for text in shown)
