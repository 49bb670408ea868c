"""What providers put in a history beside text and function calls, and what a cut owes it."""

from base64 import b64encode
from random import Random

import pytest
from builders import assistant, call, in_shape, log_text, result, rounds, text_of, user
from wire import check_order, check_types

import mosaic
from mosaic import count_tokens

CHAT = [*rounds(150), user("Go.")]
ZONES = mosaic.Config(light_start=1, light_window=1)
THOUGHT = {"type": "thinking", "thinking": "Hm.", "signature": "SIG"}
ORDER = "Order ORD_77431 ships from warehouse_rotterdam"


def cut(history, **settings):
    output = mosaic.compress(history, mosaic.Config(max_tokens=2000, **settings))
    assert output != history
    assert count_tokens(output) <= 2000
    return output


def noise(size):
    return b64encode(Random(0).randbytes(size)).decode()


def use(call_id, kind="tool_use", **fields):
    return {"type": kind, "id": call_id, "name": "run", "input": {}} | fields


def got(call_id, content, kind="tool_result", **fields):
    return {"type": kind, "tool_use_id": call_id, "content": content} | fields


def items(call_id, output, **fields):
    made = {"type": "function_call", "call_id": call_id, "name": "run", "arguments": "{}"}
    answer = {"type": "function_call_output", "call_id": call_id, "output": output}
    return [made | fields, answer | fields]


def steps(shape, count=12, thought=""):
    turns = (in_shape(shape, n, "Reading.", thought, [("a", log_text(20))]) for n in range(count))
    return [message for turn in turns for message in turn]


@pytest.mark.parametrize(
    "item",
    [
        {"type": "additional_tools", "role": "developer", "tools": []},
        {"role": "system", "output_config": {"effort": "low"}},
        {"id": "msg_1"},
        {"type": "compaction", "id": "cmp_1", "encrypted_content": noise(300)},
        {"type": "configuration_update", "reasoning": {"effort": "high"}},
    ],
    ids=lambda item: str(item)[:30],
)
def test_a_providers_state_survives(item):
    assert cut([user("Task."), item, assistant("Fine."), *CHAT]).count(item) == 1


def test_loaded_tools_survive_with_their_search():
    search = {"type": "tool_search_call", "arguments": {}, "execution": "server"}
    found = {"type": "tool_search_output", "tools": [{"type": "function", "name": "crm_lookup"}]}
    output = cut([user("Task."), search, found, *CHAT])
    assert output[output.index(search) + 1] == found


@pytest.mark.parametrize("config", [ZONES, mosaic.Config(max_tokens=2000)])
def test_tool_references_survive(config):
    references = [{"type": "tool_reference", "tool_name": f"github_tool_{n}"} for n in range(20)]
    search = [assistant([use("s")]), user([got("s", references)])]
    output = mosaic.compress([user("Task."), *search, assistant("Fine."), *CHAT], config)
    assert search[1] in output
    check_types("anthropic", output)
    check_order("anthropic", output)


@pytest.mark.parametrize("pin", [None, lambda message: "compaction" in text_of(message)])
def test_a_compaction_block_stays_first_through_many_cuts(pin):
    summary = assistant([{"type": "compaction", "content": "The port is 5433."}])
    output = [summary]
    for first in range(0, 600, 150):
        output = cut([*output, *rounds(150, first)], pin=pin)
        assert (output[0], text_of(output).count("[mosaic notes")) == (summary, 1)


def test_a_late_system_message_stands_between_a_user_and_an_assistant():
    rule = {"role": "system", "content": "Reply in German."}
    output = cut([*rounds(2), user("Now."), rule, assistant("Ja."), *CHAT])
    assert (output[1], output[2]["role"]) == (rule, "assistant")
    check_order("anthropic", output)


@pytest.mark.parametrize(
    "opening",
    [
        [user("PIN the task."), assistant("Fine.")],
        [user("Task."), assistant([THOUGHT, {"type": "text", "text": "PIN this."}])],
    ],
)
def test_a_pinned_message_stays_verbatim_and_roles_alternate(opening):
    output = cut([*opening, *CHAT], pin=lambda message: "PIN" in text_of(message))
    assert next(message for message in opening if "PIN" in text_of(message)) in output
    check_order("anthropic", output)


def test_a_job_that_ends_late_keeps_its_call():
    start = [assistant([use("job")]), user([got("job", "Started.", status="running")])]
    end = [assistant([use("w")]), user([got("w", "ok"), got("job", "Done.", status="completed")])]
    output = cut([user("Build."), *start, *steps("anthropic"), *end])
    assert (start[0] in output, output[-1]) == (True, end[1])


def test_a_hosted_result_in_a_later_message_keeps_its_call():
    asked = assistant([use("srv", "server_tool_use"), use("c")])
    later = assistant([got("srv", [], "web_search_tool_result"), use("d")])
    ending = [asked, user([got("c", log_text(30))]), later, user([got("d", "ok")])]
    output = cut([user("Go."), *steps("anthropic"), *ending])
    assert (asked in output, later in output) == (True, True)


def test_claudes_program_stays_with_the_calls_that_it_makes():
    caller = {"type": "code_execution_20260120", "tool_id": "srv"}
    program = assistant([use("srv", "server_tool_use"), use("p", caller=caller)])
    history = [user("Go."), program, user([got("p", "Rows.")])]
    for n in range(12):
        history += [assistant([use(f"p{n}", caller=caller)]), user([got(f"p{n}", log_text(20))])]
    output = cut(history)
    assert (program in output, output[-1]) == (True, history[-1])
    check_order("anthropic", output)


def test_openais_program_stays_with_its_calls_and_its_output():
    program = {"type": "program", "id": "pg", "call_id": "p", "code": "x", "fingerprint": "f"}
    caller = {"type": "program", "caller_id": "p"}
    made = [item for n in range(12) for item in items(f"c{n}", log_text(20), caller=caller)]
    end = {"type": "program_output", "id": "o", "call_id": "p", "result": "", "status": "completed"}
    output = cut([user("Go."), program, *made, end])
    assert (program in output, output[-1]) == (True, end)
    check_types("responses", output)


@pytest.mark.parametrize("later", range(0, 9, 2))
def test_an_approval_stays_or_goes_with_its_call(later):
    fields = {"name": "t", "server_label": "s", "arguments": "{}"}
    approval = [
        {"type": "mcp_approval_request", "id": "r"} | fields,
        {"type": "mcp_approval_response", "approval_request_id": "r", "approve": True},
        {"type": "mcp_call", "id": "m", "approval_request_id": "r", "output": "Fine."} | fields,
    ]
    history = [user("Go."), *steps("responses"), *approval]
    output = cut(history + [item for n in range(later) for item in items(f"z{n}", log_text(15))])
    assert [item for item in approval if item in output] in (
        [approval, []] if later else [approval]
    )


def test_a_citation_does_not_outlive_its_document():
    source = {"type": "text", "media_type": "text/plain", "data": "The grass is green. " * 500}
    citation = {"type": "char_location", "cited_text": "The grass is green.", "document_index": 0}
    cited = assistant([{"type": "text", "text": "Green.", "citations": [citation]}])
    attached = user([{"type": "document", "source": source}, {"type": "text", "text": "Read."}])
    output = cut([attached, assistant("Fine."), user("Colour?"), cited, user("Go.")])
    assert attached not in output
    assert output[-2] == assistant([{"type": "text", "text": "Green."}])


RAN = {"type": "bash_code_execution_result", "stdout": ORDER, "stderr": "", "return_code": 0}
HOSTED = {
    "function": items("m", ORDER),
    "mcp_call": [{"type": "mcp_call", "id": "m", "name": "t", "arguments": "{}", "output": ORDER}],
    "mcp_tool_result": [
        assistant(
            [
                use("m", "mcp_tool_use"),
                got("m", [{"type": "text", "text": ORDER}], "mcp_tool_result"),
            ]
        )
    ],
    "code execution": [
        assistant([use("m", "server_tool_use"), got("m", RAN, "bash_code_execution_tool_result")])
    ],
}


@pytest.mark.parametrize("kind", HOSTED)
def test_a_hosted_tools_output_reaches_the_notes_and_the_archive(kind, tmp_path):
    history = [user("Find my order."), *HOSTED[kind], *CHAT]
    with mosaic.Archive(tmp_path / "m.db", "chat") as archive:
        output = cut(history, archive=archive)
        assert "ORD_77431" in output[0]["content"]
        assert ORDER in archive.search("ORD_77431")[0].text
        assert ORDER in archive.read("c1")
        assert mosaic.restore(output, archive) == history


def test_a_fetched_pdf_costs_what_an_attached_one_does_and_is_left_whole():
    source = {"type": "base64", "media_type": "application/pdf", "data": noise(300_000)}
    pdf = {"type": "document", "source": source}
    page = got(
        "s", {"type": "web_fetch_result", "url": "u", "content": pdf}, "web_fetch_tool_result"
    )
    reply = assistant([use("s", "server_tool_use"), page, use("t")])
    history = [user("Read and save it."), reply, user([got("t", "Saved.")])]
    assert count_tokens(history) == pytest.approx(count_tokens([user([pdf])]), abs=100)
    assert count_tokens(history) < 15_000
    assert mosaic.compress(history, mosaic.Config(max_tokens=150_000)) == history


@pytest.mark.parametrize(
    "message",
    [
        {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": noise(6000)},
        assistant([{"type": "reasoning", "summary": [], "encrypted_content": noise(6000)}]),
        assistant([{"type": "thinking", "thinking": "", "signature": noise(6000)}]),
        user(
            [{"type": "video_url", "video_url": {"url": f"data:video/mp4;base64,{noise(300_000)}"}}]
        ),
    ],
    ids=["reasoning item", "reasoning block", "omitted thinking", "video"],
)
def test_sealed_content_is_neither_free_nor_counted_as_its_base64(message):
    assert 1000 < count_tokens([message]) < 2000


def test_reasoning_that_a_gateway_repeats_counts_once():
    text = "I should look at the file first. " * 100
    detail = {"type": "reasoning.text", "text": text, "signature": noise(len(text))}
    repeated = assistant("", reasoning=text, reasoning_details=[detail])
    assert count_tokens([repeated]) == pytest.approx(count_tokens([assistant(text)]), rel=0.1)


@pytest.mark.parametrize(
    "fields",
    [
        {"reasoning_details": [{"text": "t", "signature": "SIG", "format": "anthropic-claude-v1"}]},
        {"thinking_blocks": [THOUGHT]},
        {"provider_specific_fields": {"thinking_blocks": [THOUGHT]}},
    ],
)
def test_no_stale_signature_is_sent_under_any_key(fields):
    output = cut([m | fields if m["role"] == "assistant" else m for m in CHAT])
    assert (output[-2]["content"], "SIG" in text_of(output)) == (CHAT[-2]["content"], False)


def test_the_newest_turn_of_a_tool_round_keeps_its_thinking_at_every_cut():
    history = [user("Go.")]
    for n in range(8):
        turn = in_shape("anthropic", n, "Reading.", "Hm.", [("a", log_text(60))])
        history = mosaic.compress(history + turn, mosaic.Config(max_tokens=2000))
        assert history[-2] == turn[0]
    assert "[mosaic notes" in history[0]["content"]


def test_gemini_and_deepseek_get_back_what_they_need_through_chat():
    history = [user("Go.")]
    for n in range(12):
        signed = call(f"c{n}") | {"extra_content": {"google": {"thought_signature": "TS"}}}
        reply = assistant(None, reasoning_content="Let me look.", tool_calls=[signed])
        history += [reply, result(f"c{n}", log_text(20))]
    output = cut(history)
    lightened = mosaic.compress([*history, assistant("Done."), *rounds(2), user("Go.")], ZONES)
    assert output[-2] == history[-2]
    assert all("reasoning_content" in m for m in output if m["role"] == "assistant")
    assert all("reasoning_content" in m for m in lightened if "tool_calls" in m)
    assert text_of(lightened).count('"TS"') == 12


def test_a_kept_message_keeps_its_phase():
    phase = {"type": "message", "phase": "final_answer"}
    output = cut([m | phase if m["role"] == "assistant" else m for m in CHAT])
    assert (output[1]["type"], output[-2]) == ("message", CHAT[-2] | phase)
    check_types("responses", output)


def test_500_parallel_results_all_stay_paired_under_the_cap():
    history = [user("Go."), *in_shape("anthropic", 0, "Reading.", "", [("a", log_text(12))] * 500)]
    output = mosaic.compress(history, mosaic.Config(max_tokens=30_000))
    check_order("anthropic", output)
    assert len(output[-1]["content"]) == 500
    assert count_tokens(output) <= 30_000


def test_chat_results_are_read_among_a_frameworks_items():
    history = [user("Go."), {"type": "framework_output", "text": "Try again."}, *steps("chat")]
    assert cut(history)[-1] == history[-1]
