import pytest
from builders import assistant, step, user
from folding import folded

PLAN = "# Plan\n\n1. Move all timeouts into one helper.\n2. Switch both clients over to it."


@pytest.mark.parametrize(
    ("tool", "text", "status"), [("TodoWrite", "content", "status"), ("tehtävät", "teksti", "tila")]
)
def test_only_the_latest_task_list_stays(tool, text, status):
    def tasks(call_id, first):
        items = [{text: "Write the helper", status: first}, {text: "Test it all", status: "open"}]
        return step(call_id, "ok", tool, items=items)

    notes = folded(*tasks("a", "open"), *tasks("b", "done"), steps=90)
    assert "\n  [done] Write the helper\n  [open] Test it all" in notes
    assert notes.count("Write the helper") == 1


def test_tasks_that_are_added_and_changed_one_by_one_add_up():
    notes = folded(
        *step("a", "Task #1 created", "TaskCreate", subject="Write the helper"),
        *step("b", "Task #2 created", "TaskCreate", subject="Test it"),
        *step("big", "filler\n" * 3000, "sh", command="yes"),
        *step("c", "Updated", "TaskUpdate", taskId="1", status="completed"),
    )
    assert "  [completed] 1. Write the helper\n  [open] 2. Test it" in notes


@pytest.mark.parametrize(("answer", "stays"), [("Approved.", True), ("User rejected it.", False)])
def test_a_plan_is_state_unless_it_was_refused(answer, stays):
    notes = folded(*step("a", answer, "propose", plan=PLAN), steps=90)
    assert ("2. Switch both clients over to it." in notes, answer in notes) == (stays, True)


@pytest.mark.parametrize(
    "loading",
    [
        step("a", PLAN + "\n3. Tag the release.", "cargar", nombre="release"),
        step("a", PLAN + "\n3. Tag the release.", path="docs/AGENTS.md"),
        [assistant("OK."), user(f"<skill>\n{PLAN}\n3. Tag the release.\n</skill>")],
    ],
)
def test_loaded_instructions_stay(loading):
    notes = folded(*loading, assistant("Loaded."), user("Go ahead with it."), steps=90)
    assert "  | 3. Tag the release." in notes.partition("loaded: ")[2]


@pytest.mark.parametrize(
    ("later", "runs"),
    [
        ([], True),
        (step("b", "status: running", "poll", job="48213"), True),
        (step("b", "En curso: 40 %", "poll", job="48213"), True),
        (step("b", "Error: 503, try later", "poll", job="48213"), True),
        (step("b", "Finished: all built.", "poll", job="48213"), False),
        (
            [
                assistant("Waiting."),
                user("<task-notification>\n48213\n</task-notification>"),
                assistant("Good."),
                user("Go on."),
            ],
            False,
        ),
    ],
)
def test_a_job_is_listed_until_it_is_seen_to_end(later, runs):
    started = "Chunk ID: 9f3a1c\nProcess running with session ID 48213\nOutput:\n"
    notes = folded(*step("a", started, "sh", command="make docs"), *later, steps=60)
    assert ("job not seen to end: 48213 make docs" in notes) == runs


def test_changed_files_are_listed_through_many_folds_with_their_folder_said_once():
    root = "/srv/projects/shop/src/"
    edits = [step(name, "ok", "edit", path=f"{root}{name}.py", old="a", new="b") for name in "xy"]
    assert f"files changed: (by edit)\n  under {root}: x.py (#1), y.py (#2)" in folded(
        *edits[0], *edits[1], steps=90
    )


TASKS = [{"id": n, "text": f"Do part {n}", "status": "open"} for n in (1, 2)]


def test_a_change_to_one_task_keeps_the_others():
    change = step("b", "ok", "todo", merge=True, items=[{"id": 1, "status": "done"}])
    notes = folded(*step("a", "ok", "todo", items=TASKS), *change)
    assert "[done] 1. Do part 1\n  [open] 2. Do part 2" in notes


@pytest.mark.parametrize(
    "arguments",
    [
        {"orders": [{"order": "A-1002", "status": "refunded"}]},
        {"title": "Retry", "body": "- [x] Tests added\n- [x] Docs updated"},
    ],
)
def test_a_call_that_only_resembles_a_task_list_stays_a_call(arguments):
    notes = folded(*step("a", "ok", "todo", items=TASKS), *step("b", "Id 4471", "api", **arguments))
    assert "[open] 2. Do part 2" in notes
    assert "  | Id 4471" in notes


def test_a_plan_keeps_the_users_conditions():
    notes = folded(*step("a", "The user replied:\nFine, but skip step 2.", "propose", plan=PLAN))
    assert "Fine, but skip step 2." in notes


def test_an_edit_whose_echo_speaks_of_a_job_is_no_job():
    echo = "a.py has been updated. The result of running `cat -n`:\n   7→ session = 'test-123'"
    notes = folded(*step("a", echo, "edit", path="a.py", old="session = None", new="session = 1"))
    assert "files changed: (by edit) a.py" in notes
    assert "job not seen to end" not in notes


def test_a_long_plan_stays_whole_where_no_file_needs_the_room():
    plan = "\n\n".join(f"Step {n}: rework the part that handles case {n}." for n in range(70))
    notes = folded(*step("a", "Approved.", "propose", plan=plan), cap=8000, steps=60)
    assert all(f"Step {n}:" in notes for n in range(70))
