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
    assert "#2 tasks:\n  [done] Write the helper\n  [open] Test it all" in notes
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
        (step("b", "All built.", "poll", job="48213"), False),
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
