import json
import re
from itertools import pairwise

import pytest
from builders import (
    agent_run,
    assistant,
    call,
    log_text,
    notes_of,
    pairing_faults,
    result,
    rounds,
    step,
    text_of,
    user,
)

import mosaic
from mosaic.measure.replay import live

CAP = mosaic.Config(max_tokens=4000)


def test_the_cap_alone_turns_the_round_zones_off():
    assert mosaic.compress(rounds(100), CAP) == rounds(100)
    assert len(mosaic.compress(rounds(100), mosaic.Config(max_tokens=4000, heavy_start=50))) == 102


def test_one_task_with_many_steps_is_cut_rarely_and_keeps_the_task():
    history = agent_run(200, lines=10)
    requests = [request for _, request in live(history, lambda m: mosaic.compress(m, CAP))]
    cuts = sum(new[: len(old)] != old for old, new in pairwise(requests))
    assert max(map(mosaic.count_tokens, requests)) <= 4000
    assert 0 < cuts < len(requests) / 5
    assert [message["role"] for message in requests[-1][:5]] == [
        "system",
        "user",
        "assistant",
        "user",
        "assistant",
    ]
    assert requests[-1][3] == history[1]


@pytest.mark.parametrize("cap", range(400, 2400, 97))
def test_every_cut_keeps_parallel_calls_whole_and_turns_alternating(cap):
    history = []
    for n in range(12):
        calls = assistant(None, tool_calls=[call(f"a{n}"), call(f"b{n}")])
        history += [
            user(f"Go {n}."),
            calls,
            result(f"a{n}", log_text(6)),
            result(f"b{n}", "ok"),
            assistant("Done."),
        ]
    output = mosaic.compress(history, mosaic.Config(max_tokens=cap))
    turns = [m["role"] for m in output if m["role"] != "tool" and "tool_calls" not in m]
    assert pairing_faults(output) == []
    assert turns == ["user", "assistant"] * (len(turns) // 2)


@pytest.mark.parametrize(
    "output", [log_text(5000), "a" * 10**6, "好" * 50_000, json.dumps([{"n": 1}] * 9000)], ids=len
)
@pytest.mark.parametrize("earlier", [0, 30])
def test_a_result_larger_than_the_cap_keeps_a_quarter_of_the_room(output, earlier):
    history = agent_run(earlier) + step("big", output)
    compressed = mosaic.compress(history, CAP)
    assert mosaic.count_tokens(compressed) <= 4000
    assert mosaic.count_tokens(compressed[-1:]) >= 1000
    assert compressed[-2] == history[-2]
    assert output[:20] in compressed[-1]["content"]


def test_the_odd_line_in_the_middle_of_a_giant_result_survives():
    odd = "The replica in Lisbon is read-only until the audit ends."
    history = [user("Look."), *step("big", f"{log_text(3000)}\n{odd}\n{log_text(3000)}")]
    assert odd in mosaic.compress(history, CAP)[-1]["content"]


def test_hundreds_of_parallel_results_fit():
    calls = [call(f"c{n}") for n in range(300)]
    history = [
        user("Go."),
        assistant(None, tool_calls=calls),
        *(result(c["id"], log_text(9)) for c in calls),
    ]
    assert mosaic.count_tokens(mosaic.compress(history, CAP)) <= 4000


def test_a_finished_step_with_giant_arguments_folds_whole_leaving_its_result():
    history = [
        user("Write."),
        *step("w", "Wrote 9000 lines.", "write", path="big.txt", text=log_text(9000)),
    ]
    output = mosaic.compress(history, CAP)
    assert output[2:] == history[:1]
    assert "| Wrote 9000 lines." in notes_of(output)
    assert mosaic.count_tokens(output) <= 4000


@pytest.mark.parametrize(
    "last",
    [user(log_text(900)), assistant(None, tool_calls=[call("p", text=log_text(900))])],
    ids=["user", "call"],
)
def test_what_cannot_fit_is_refused_with_the_numbers_and_a_remedy(last):
    with pytest.raises(mosaic.BudgetError, match=r"need [\d,]+ tokens.*4,000: raise max_tokens"):
        mosaic.compress([*rounds(3), last], CAP)


def test_reserved_tokens_count_against_the_cap():
    assert mosaic.count_tokens(mosaic.compress(agent_run(5), CAP, reserve=3000)) <= 1000
    with pytest.raises(mosaic.BudgetError, match="reserved"):
        mosaic.compress(rounds(1), CAP, reserve=4000)


def test_a_rule_and_an_early_name_survive_a_long_run():
    history = [
        user("Never push to main."),
        assistant("OK."),
        user("Go."),
        *step("a", "def load_tenant_map(): ..."),
    ]
    *_, (_, final) = live(history + agent_run(150, lines=15)[2:], lambda m: mosaic.compress(m, CAP))
    assert "Never push to main." in text_of(final)
    assert "load_tenant_map" in text_of(final)


@pytest.mark.parametrize("cap", range(500, 520))
def test_notes_that_end_in_an_excerpt_fold_again(cap):
    config = mosaic.Config(max_tokens=cap)
    history = [user("Write."), *step("w", "ok 1\n" * 400, "write", text=log_text(200))]
    output = mosaic.compress(mosaic.compress(history, config) + rounds(30), config)
    assert mosaic.count_tokens(output) <= cap


@pytest.mark.parametrize(
    "rule",
    ["Never push to main.", "I don't want you to commit.", "Reply in French.", "Call me Sam."],
)
def test_a_rule_outlasts_many_one_off_directions(rule):
    history = [user(rule), assistant("OK.")]
    for n in range(300):
        history += [user(f"Use the helper in mod_{n}.py. It must return {n}."), assistant("OK.")]
    *_, (_, final) = live(history, lambda m: mosaic.compress(m, mosaic.Config(max_tokens=1500)))
    assert rule in notes_of(final)


def test_a_long_reply_stays_for_the_question_that_follows_it():
    exchange = [user("Write the script."), assistant(log_text(60)), user("Now change line 3.")]
    assert mosaic.compress(rounds(300) + exchange, CAP)[2:] == exchange


@pytest.mark.parametrize("share", [0.5, 0.8, 0.9, 0.95, 0.99])
def test_a_long_paste_leaves_the_notes_their_floor_or_is_refused(share, caplog):
    rules = [f"Never modify {name}." for name in ("billing", "auth", "search")]
    history = [message for rule in rules for message in (user(rule), assistant("OK."))]
    config = mosaic.Config(max_tokens=8000, counter=len)
    history = [*mosaic.compress(history + rounds(400), config), user("x" * int(8000 * share))]
    if share > 1 - 1 / 16:
        with pytest.raises(mosaic.BudgetError, match="and the notes 500"):
            mosaic.compress(history, config)
    else:
        assert all(rule in notes_of(mosaic.compress(history, config)) for rule in rules)
        assert ("the notes lost" in caplog.text) == (share > 0.5)


def test_an_excerpt_shows_what_the_talk_is_about_and_marks_each_gap():
    parts = [
        f"def job_{n}():\n    first = {n}\n    second = 2\n    third = 3\n    return 4\n"
        for n in range(900)
    ]
    text = "\n".join(parts).replace("job_450", "settle_invoice")
    output = mosaic.compress([user("Fix settle_invoice."), *step("a", text)], CAP)[-1]["content"]
    assert "def settle_invoice():\n    first = 450\n" in output
    assert all(run in text for run in output.partition("\n")[2].split("\n[…]\n"))


def test_the_ends_of_two_long_lines_are_never_joined():
    lines = [f"file{n}.py: " + f"word{n} " * 400 for n in range(40)]
    output = mosaic.compress([user("Look."), *step("a", "\n".join(lines))], CAP)[-1]["content"]
    assert all(len(set(re.findall(r"word\d+", line))) <= 1 for line in output.splitlines())


def test_a_repeated_system_message_stays_once():
    reminder = {"role": "system", "content": "Keep it short."}
    history = [m for n in range(300) for m in (*rounds(1, n)[:1], reminder, assistant("OK."))]
    output = mosaic.compress([*history, user("Go.")], mosaic.Config(max_tokens=1000))
    assert 0 < output.count(reminder) < 10


def test_the_floor_of_the_notes_yields_to_a_smaller_heavy_budget():
    config = mosaic.Config(max_tokens=8000, heavy_budget=100)
    assert mosaic.count_tokens(mosaic.compress(agent_run(60), config)[1:3]) <= 100
