import json

import pytest
from builders import assistant, step, user
from folding import anthropic, folded

SOURCE = "def charge(card):\n    retries = 3\n    timeout = 30\n    return send(card, retries)"
READ = step("r", SOURCE, path="src/pay.py")
EDIT = {"path": "src/pay.py", "old": "    retries = 3", "new": "    retries = 9"}


@pytest.mark.parametrize(
    "output",
    [
        "File has been modified since read. Read it again.",
        '{\n "applied": false\n}',
        "Changes must be approved before they are saved.",
        "更新不成功",
        "Ningún cambio guardado",
    ],
)
def test_a_word_of_success_in_a_failure_applies_no_edit(output):
    assert "| def charge(card):\n|     retries = 3" in folded(
        *READ, *step("e", output, "edit", **EDIT)
    )


def test_a_remark_after_a_success_does_not_undo_it():
    output = "The file was updated. (It had been modified since it was read.)"
    assert "|     retries = 9" in folded(*READ, *step("e", output, "edit", **EDIT))


def test_a_dry_run_applies_no_edit():
    assert "|     retries = 3" in folded(*READ, *step("e", "Done.", "edit", dryRun=True, **EDIT))


def test_an_edit_keeps_a_result_that_says_something_else():
    edit = anthropic("e", "Odottaa hyväksyntää", "edit", {"is_error": False}, **EDIT)
    later = [m for n in range(12) for m in anthropic(f"w{n}", "line\n" * 400, "sh", command="make")]
    assert "  | Odottaa hyväksyntää" in folded(*edit, *later, steps=0)


@pytest.mark.parametrize(
    "undo",
    [
        step("u", "", "sh", command="git checkout ."),
        step("u", "Undone.", "editor", command="undo_edit", path="src/pay.py"),
    ],
)
def test_an_edit_that_was_undone_is_not_the_files_text(undo):
    assert "retries = 9" not in folded(*READ, *step("e", "Saved.", "edit", **EDIT), *undo)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("delete_file", {"path": "data/customers.csv"}),
        ("enviar", {"to": "ana", "attachment": "march.pdf", "body": "Hi,\nhere it is."}),
        ("add_review_comment", {"path": "src/pay.py", "body": "Raise the retries."}),
        ("create_webhook", {"url": "https://example.com/hook"}),
        ("sql", {"query": "DELETE FROM users WHERE id=4"}),
    ],
)
def test_a_side_effect_is_not_taken_for_a_read_a_write_or_a_search(tool, arguments):
    notes = folded(*step("a", "Done.\nReceipt 88123", tool, **arguments), steps=60)
    assert f"#1 call: {tool} " in notes
    assert "  | Receipt 88123" in notes


@pytest.mark.parametrize("arguments", [{"query": "Which?"}, {"question": "May I?", "file": "a.py"}])
def test_a_question_is_one_whatever_else_it_names(arguments):
    notes = folded(*step("a", "No.\nNever that one.", "ask_user", **arguments), steps=60)
    assert "#1 question: ask_user" in notes


def test_a_failure_in_json_keeps_its_cause():
    output = json.dumps({"error": "quota", "log": "Building image\n" * 3 + "Deploying"})
    assert '#1 FAILED call: deploy\n  | … "error": "quota" …' in folded(
        *step("a", output, "deploy")
    )


def test_the_end_of_a_long_chain_of_commands_is_shown():
    command = f"git add {' '.join(f'src/part{n}.py' for n in range(30))} && git commit -m Fix"
    assert "… && git commit -m Fix" in folded(*step("a", "1 file", "sh", command=command), steps=60)


def test_a_range_that_is_not_understood_has_no_line_number():
    part = step("p", "def refund(card):\n    return 1", "view", path="src/pay.py", span=[40, 41])
    notes = folded(*READ, *part)
    assert "… line 1 read #1\n| def charge(card):" in notes
    assert "line 1 read #2" not in notes


@pytest.mark.parametrize(
    "rule",
    [
        "<important>Never touch the database.</important>",
        "Format error messages as JSON.",
        "Observation: the totals are off.",
    ],
)
def test_a_rule_that_resembles_output_is_the_users(rule):
    said = [user("Fix the totals, please."), assistant("Yes."), user(rule), assistant("Noted.")]
    assert f"user: {rule}" in folded(*said, user("Go on."))


def test_a_check_keeps_its_tally_rather_than_its_banners():
    output = "\n".join(
        ["=== start ===", *(f"case {n} {'.' * n}" for n in range(30)), "Tests: 51 passed"]
    )
    notes = folded(*step("a", f"{output}\nTime: 1 s\nRan all", "sh", command="jest"), steps=12)
    assert "#1 shell: jest\n  …\n  | Tests: 51 passed\n  …" in notes
