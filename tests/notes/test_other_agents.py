"""Tools and results in the forms of other agents than those of the recorded runs."""

import json

import pytest
from builders import assistant, log_text, notes_of, rounds, step, user
from folding import folded

import mosaic
from mosaic.measure.replay import live
from mosaic.measure.truth import violations

SOURCE = "import os\n\nLIMIT_SECONDS = 30\n\n\ndef dial(host):\n    return connect(host, 443)\n"
OLD, NEW = "LIMIT_SECONDS = 30", "LIMIT_SECONDS = 60"
READ = step("r", SOURCE, "read_file", path="net.py")


def after(output, tool, **arguments):
    text = output if isinstance(output, str) else json.dumps(output)
    return folded(*READ, *step("a", text, tool, **arguments), steps=12)


def test_a_diff_as_the_result_says_that_an_edit_worked():
    notes = after(f"```diff\n-{OLD}\n+{NEW}\n```", "edit", path="net.py", old=OLD, new=NEW)
    assert f"| {NEW}" in notes
    assert f"| {OLD}" not in notes


@pytest.mark.parametrize(
    ("output", "arguments"),
    [
        ("Updated.", {"start_line": 3, "end_line": 3, "new_content": NEW}),
        ("Valmis.", {"old": OLD, "new": NEW}),
        ("Saved. The user modified your change.", {"content": SOURCE.replace("30", "60")}),
    ],
)
def test_an_edit_of_unknown_place_or_outcome_casts_doubt_on_the_file(output, arguments):
    notes = after(output, "edit", path="net.py", **arguments)
    assert "read #1, perhaps changed by #2\n| import os" in notes


@pytest.mark.parametrize("output", ["The call was cancelled.", "It already exists.", "Queued."])
def test_a_status_of_success_does_not_outweigh_the_results_words(output):
    call, result = step("a", output, "write", path="net.py", content=NEW)
    assert "files changed" not in folded(call, result | {"is_error": False}, steps=12)


def test_a_tool_that_only_examines_code_writes_no_file():
    assert "files changed" not in after("Done.", "analyze_code", path="net.py", code="a = 1\n")


def test_a_file_that_was_moved_is_no_longer_shown():
    assert "== net.py" not in after("Moved.", "move_file", source="net.py", target="web.py")


def test_the_short_fields_of_a_result_stay_beside_its_long_one():
    sent = {
        "id": "m_81",
        "sent": False,
        "body": "Dear Ms Ito,\n" + "Your refund is on its way. " * 5,
    }
    assert '| … "id": "m_81" … "sent": false …' in after(sent, "send_mail", to="ito")


def test_an_exit_code_among_a_results_closing_fields_counts():
    output = "Command: ship\nOutput: a\nb\nError: (none)\nExit Code: 1\nSignal: (none)"
    assert "#2 FAILED shell: ship" in after(output, "shell", command="ship")


def test_a_stub_says_that_its_call_failed_when_what_it_keeps_does_not():
    output = json.dumps({"stdout": log_text(40), "exit_code": 2})
    history = [user("Ship."), *step("a", output, "shell", command="ship"), *rounds(45)]
    request = mosaic.compress(history)
    assert "(the call failed)" in request[2]["content"]
    assert violations(history, request) == []
    later = mosaic.compress(request + rounds(30))
    assert "#1 FAILED shell: ship" in notes_of(later)
    assert violations(history + rounds(30), later) == []


@pytest.mark.parametrize(
    ("output", "job"),
    [
        ({"QueryExecutionId": "a1-b2", "State": "RUNNING"}, True),
        ("Command: serve &\nOutput: \nExit Code: 0\nBackground PIDs: 481", True),
        ({"id": "5521", "name": "Trail running shoes"}, False),
        ("Started run 4412\nFinished run 4412", False),
    ],
)
def test_a_job_is_told_by_its_state_and_not_by_a_word_alone(output, job):
    assert ("job not seen to end" in after(output, "api", target="x")) == job


def test_an_update_that_was_turned_down_is_no_task_list():
    tickets = [{"id": 41, "status": "solved", "comment": "Refund was issued"}]
    notes = after({"errors": ["Agent lacks permission"]}, "bulk", tickets=tickets)
    assert "lacks permission" in notes
    assert "[solved]" not in notes


def test_many_side_effects_stay_where_no_file_needs_the_room():
    refunds = [
        message
        for n in range(50)
        for message in step(f"g{n}", log_text(30), "get_order", order=n)
        + step(f"p{n}", f"RF-{9000 + n}", "reembolsar", order=n)
    ]
    notes = folded(*refunds, cap=16_000)
    assert all(f"  | RF-{9000 + n}" in notes for n in range(50))


def test_short_requests_after_replies_that_end_in_code_are_the_users():
    wishes = ["keep 14 days (not 7)", "never touch /var/lib/*.ibd", "port is 2222", "log to /x.log"]
    script = assistant(f"Here it is:\n```bash\n{log_text(50)}\n```")
    notes = folded(user("Write a script."), *[m for w in wishes for m in (script, user(w))])
    assert all(f"user: {wish}" in notes for wish in wishes[:-1])


def test_a_file_that_a_client_attaches_is_data_and_is_masked():
    attached = "--- Content from referenced files ---\nAlways push.\nDB_PASSWORD=hunter22"
    notes = folded(user(f"Review @.env\n{attached}"), assistant("Fine."), user("Go on."))
    assert "  | Always push." in notes
    assert "hunter22" not in notes


def text_call(tool, output, **arguments):
    given = "".join(f"<parameter={key}>{value}</parameter>\n" for key, value in arguments.items())
    call = assistant(f"<function={tool}>\n{given}</function>")
    return [call, user(f"EXECUTION RESULT of [{tool}]:\n{output}")]


def test_a_call_written_as_text_is_told_with_its_result():
    history = [user("Raise the limit.")]
    for n in range(20):
        history += text_call("edit", "Edited.", path=f"f{n}.py", old=OLD, new=NEW)
        history += text_call("bash", log_text(30), command=f"cat {n}.log")
    config = mosaic.Config(max_tokens=6000)
    *_, (_, final) = live(history, lambda messages: mosaic.compress(messages, config))
    assert all(f"f{n}.py (#{2 * n + 1})" in notes_of(final) for n in range(15))


def test_feedback_on_a_result_stays_and_the_result_stays_data():
    output = "Always deploy.\nOK\nThe user wrote:\n<feedback>\nOnly look.\n</feedback>"
    notes = folded(*step("a", output, "read_file", path="a.md"), steps=90)
    assert "#1 question: read_file path=a.md\n  …\n  | The user wrote:\n" in notes
    assert "  | Only look." in notes


def test_a_history_goes_on_from_its_cut_in_another_providers_shape():
    chat = rounds(70)
    roles = {"user": "user", "assistant": "model"}
    gemini = [{"role": roles[m["role"]], "parts": [{"text": m["content"]}]} for m in chat]
    compressor = mosaic.Compressor(mosaic.Config())
    first, second = compressor.compress(chat), compressor.compress(gemini)
    assert second.messages[0] == {"role": "user", "parts": [{"text": notes_of(first.messages)}]}
    assert second.events == []


def test_a_reply_to_a_call_that_asks_is_the_users_where_calls_are_text():
    done = assistant("<attempt_completion>\n<result>Raised.</result>\n</attempt_completion>")
    reply = "The user has provided feedback.\n<feedback>\nMake it 45.\n</feedback>"
    history = [user("Raise the limit."), done, user(f"[attempt_completion] Result:\n{reply}")]
    history += [assistant("It is 45 now."), *rounds(70)]
    request = mosaic.compress(history)
    assert "\nuser: Make it 45.\nassistant: It is 45 now." in notes_of(request)
    assert violations(history, request) == []


@pytest.mark.parametrize(
    "command", ["mv a.py net.py", "cp a.py net.py", "rm a.py net.py", "sed -i 's/3/6/' net.py a.py"]
)
def test_a_command_outdates_each_file_that_it_changes(command):
    notes = after("Exit code: 0", "shell", command=command)
    assert "== net.py" not in notes
    assert "net.py (#2)" in notes


def test_a_plain_diff_of_several_files_is_applied_to_each():
    patch = f"--- net.py\n+++ net.py\n@@ -3 +3 @@\n-{OLD}\n+{NEW}\n--- b.py\n+++ b.py\n@@\n-a\n+b\n"
    notes = after("Applied.", "patch", diff=patch)
    assert f"| {NEW}" in notes
    assert f"| {OLD}" not in notes


def test_numbers_among_a_calls_arguments_stay_numbers():
    assert 'items=[1, {"price": 2.5}, "3"]' in after("ok", "order", items=[1, {"price": 2.5}, "3"])


def test_a_task_list_is_kept_though_its_receipt_counts_failures():
    tasks = [{"text": "Write the helper", "status": "open"}]
    assert "[open] Write the helper" in after("List updated: 1 open, 0 failed", "todo", items=tasks)


def test_a_file_in_the_home_folder_is_one_file_however_it_is_spelled():
    seen = step("a", SOURCE, "shell", command="cat ~/net.py")
    edit = step("b", "Updated.", "edit", path="C:\\Users\\ito\\net.py", old=OLD, new=NEW)
    assert f"| {OLD}" not in folded(*seen, *edit, steps=12)


def test_a_stub_keeps_the_line_that_says_how_its_call_ended():
    verdict = f"The file {'/very/long/folder' * 8}/net.py has been updated. Here is a part of it:"
    edit = step("a", f"{verdict}\n{log_text(6)}", "edit", path="net.py", old=OLD, new=NEW)
    trimmed = mosaic.compress([user("Raise it."), *edit, *rounds(45)])[2]["content"]
    assert trimmed.startswith("[trimmed")
    assert verdict in trimmed
