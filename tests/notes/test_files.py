import pytest
from builders import step
from folding import anthropic, folded

SOURCE = """import os

class Client:
    TIMEOUT_SECONDS = 30
    RETRIES = 3

    def close(self):
        return None"""
READ = step("r", SOURCE, path="app/client.py")
EDIT = {"path": "app/client.py", "old": "TIMEOUT_SECONDS = 30", "new": "TIMEOUT_SECONDS = 120"}


def quoted(text):
    return "\n".join(f"| {line}".rstrip() for line in text.split("\n"))


def numbered(text, form, first=1):
    return "\n".join(form.format(n, line) for n, line in enumerate(text.split("\n"), first))


@pytest.mark.parametrize(
    "read",
    [
        READ,
        step("r", numbered(SOURCE, "{:6}→{}"), "Read", file_path="app/client.py"),
        step("r", numbered(SOURCE, "{}. {}"), "view", path="app/client.py"),
        step("r", SOURCE, "leer", archivo="app/client.py"),
        step("r", "Exit code: 0\nOutput:\n" + SOURCE, "exec", cmd="sed -n '1,80p' app/client.py"),
        step(
            "r", numbered(SOURCE, "{:6}\t{}"), "sh", command=["bash", "-lc", "nl -ba app/client.py"]
        ),
    ],
)
def test_a_file_is_quoted_as_it_is_whatever_tool_read_it(read):
    assert f"== app/client.py\n… line 1 read #1\n{quoted(SOURCE)}\n" in folded(*read)


def test_a_file_that_starts_its_lines_with_numbers_keeps_them():
    table = numbered("ada\nbob\ncy\ndee", "{}\t{}")
    assert quoted(table) in folded(*step("r", table, path="people.tsv"))


PATCH = """*** Begin Patch
*** Update File: app/client.py
@@
 class Client:
-    TIMEOUT_SECONDS = 30
+    TIMEOUT_SECONDS = 120
*** End Patch"""
BLOCK = (
    "<<<<<<< SEARCH\n    TIMEOUT_SECONDS = 30\n=======\n    TIMEOUT_SECONDS = 120\n>>>>>>> REPLACE"
)


@pytest.mark.parametrize(
    "edit",
    [
        step("e", "Updated.", "edit", **EDIT),
        step("e", "", "edit", **EDIT | {"path": "/srv/repo/app/client.py"}),
        step("e", "Success.", "apply_patch", input=PATCH),
        step("e", "Saved.", "replace_in_file", path="app/client.py", diff=BLOCK),
        step(
            "e",
            "ok",
            "multi",
            path="app/client.py",
            edits=[{"oldText": "= 30", "newText": "= 120"}],
        ),
        step(
            "e", "Guardado.", "editar", ruta="app/client.py", antes=EDIT["old"], luego=EDIT["new"]
        ),
        anthropic("e", "Valmis.", "muokkaa", {"is_error": False}, **EDIT),
    ],
)
def test_an_edit_that_worked_is_applied(edit):
    notes = folded(*READ, *edit)
    assert quoted(SOURCE.replace("30", "120")) in notes
    assert "= 30" not in notes
    assert "files changed: " in notes


@pytest.mark.parametrize(
    "edit",
    [
        anthropic("e", "Updated nothing", "edit", {"is_error": True}, **EDIT),
        *(
            step("e", words, "edit", **EDIT)
            for words in (
                "Permission denied",
                "The user doesn't want to proceed with this tool use.",
                "File has not been read yet.",
                "Found 2 matches of the string to replace.",
                "Updated 0 files.",
                '{"ok": false}',
                "書き込み権限がありません",
                "Pääsy estetty",
            )
        ),
    ],
)
def test_an_edit_that_may_have_failed_changes_nothing_and_shows_its_result(edit):
    notes, result = folded(*READ, *edit, steps=12), edit[1]["content"]
    assert quoted(SOURCE) in notes
    assert "= 120" not in notes
    assert "files changed" not in notes
    assert f"  | {result if isinstance(result, str) else result[0]['content']}" in notes


def test_a_second_read_outdates_the_first():
    notes = folded(
        *step("a", "RETRIES = 3\nWAIT = 10", path="a.cfg"),
        *step("b", "RETRIES = 4\nWAIT = 10", path="a.cfg"),
    )
    assert ("RETRIES = 4" in notes, "RETRIES = 3" in notes) == (True, False)


def test_a_file_that_a_command_rewrites_is_no_longer_shown():
    notes = folded(*READ, *step("s", "", "sh", command="sed -i 's/30/5/' app/client.py"))
    assert "= 30" not in notes


def test_reads_that_overlap_join_and_distant_ones_have_a_mark_between():
    lines = [f"    setting_{name} = load('{name}')" for name in "abcdefghijklmnop"]

    def part(name, first, last):
        text = numbered("\n".join(lines[first - 1 : last]), "{:6}→{}", first)
        return step(name, text, path="conf.py", offset=first)

    notes = folded(*part("a", 2, 6), *part("b", 4, 9), *part("c", 13, 16), steps=12)
    joined, apart = quoted("\n".join(lines[1:9])), quoted("\n".join(lines[12:]))
    assert f"… line 2 read part #1-2\n{joined}\n… line 13 read part #3\n{apart}" in notes


def test_an_edit_that_runs_past_a_stretch_leaves_no_stale_line():
    seen = "def connect(host):\n    sock = open_socket_to(host)\n    sock.settimeout(DEFAULT)"
    old = seen.partition("\n")[2] + "\n    return sock"
    edit = step("e", "ok", "edit", path="net.py", old=old, new="    return pool.get(host)")
    notes = folded(*step("r", seen, path="net.py"), *edit, steps=12)
    assert "| def connect(host):\n|     return pool.get(host)" in notes
    assert "settimeout(" not in notes


def test_a_windows_path_is_one_file_in_both_its_spellings():
    read = step("r", SOURCE, "sh", command="cat /d/app/client.py")
    assert "= 30" not in folded(
        *read, *step("e", "ok", "edit", **EDIT | {"path": "D:\\app\\client.py"})
    )


def test_another_scorer_decides_what_stays():
    text = "\n\n".join(f"def job_{n}():\n" + "    do_a_long_thing()\n" * 5 for n in range(30))
    notes = folded(
        *step("r", text, path="a.py"), cap=3000, scorer=lambda part: "job_17(" in part.text
    )
    assert "def job_17()" in notes
    assert "def job_25()" not in notes


def test_code_that_repeats_itself_is_not_joined_across_its_copies():
    shared = ["    repo = open_repository(path)", "    tree = repo.head().commit().tree()"]

    def read(call_id, first, lines):
        output = "\n".join(f"{first + n:6}→{line}" for n, line in enumerate(lines))
        return step(call_id, output, "read", path="log.py", offset=first)

    one = read("a", 10, ["def context(path):", *shared])
    other = read("b", 41, [*shared, "    return tree.description"])
    notes = folded(*one, *other, steps=12)
    assert "def context(path):" in notes
    assert notes.count(shared[0]) == 2
