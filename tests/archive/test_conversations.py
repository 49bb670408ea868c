"""Conversations stay apart, and an operator can list, delete, expire, check and copy them."""

import gc
import json
from datetime import UTC, datetime, timedelta

import pytest
from builders import agent_run, rounds, user
from stores import STORES, new_location

import mosaic
from mosaic.archive.shelf import KEPT
from mosaic.cli import main


def backdate(archive, days):
    with archive._store.transaction(archive.conversation, "amend") as rows:
        rows.backdate(datetime.now(UTC) - timedelta(days=days))


def test_an_archive_without_a_name_takes_no_cut_and_answers_no_tool(location):
    with mosaic.Archive(location) as store:
        config = mosaic.Config(max_tokens=500, archive=store)
        for call in (
            lambda: mosaic.compress(rounds(1), config),
            lambda: mosaic.recall(rounds(1), config),
            lambda: mosaic.Tools(config).handle("search_history", {"query": "lupus"}),
            lambda: mosaic.Tools(config).handle("read_history", {"ref": "m1"}),
        ):
            with pytest.raises(mosaic.ConfigError, match="conversation=NAME"):
                call()
        assert store.conversations() == []


def test_one_compressor_keeps_named_conversations_apart(location):
    with mosaic.Archive(location) as store:
        compressor = mosaic.Compressor(mosaic.Config(max_tokens=500, archive=store))
        compressor.compress([user("I have lupus."), *rounds(70)], conversation="alice")
        compressor.compress([user("I am Bob."), *rounds(70)], conversation="bob")
        assert store.conversations() == ["alice", "bob"]
        assert store.for_conversation("alice").search("lupus")
        assert store.for_conversation("bob").search("lupus") == []


def test_deleting_a_conversation_erases_it_and_no_other(archive):
    secret = archive.for_conversation("secret")
    archive.add(rounds(5))
    output = mosaic.compress([user("zanzibar"), *rounds(70)], mosaic.Config(archive=secret))
    secret.delete()
    assert (archive.conversations(), archive.export()) == (["chat"], rounds(5))
    assert (secret.export(), secret.search("zanzibar")) == ([], [])
    mosaic.compress([user("pemba"), *rounds(70)], mosaic.Config(archive=secret))
    with pytest.raises(mosaic.ArchiveError, match="lacks"):
        mosaic.restore(output, secret)


@pytest.mark.parametrize("erase", [mosaic.Archive.delete, lambda archive: archive.expire(0)])
def test_an_erased_conversation_leaves_the_memory_of_every_compressor(archive, erase):
    half = "quokka"

    def holders():
        gc.collect()
        seen, waiting = set(), gc.get_objects()
        while waiting:  # a container of plain values is not among the collector's objects
            if id(one := waiting.pop()) not in seen:
                seen.add(id(one))
                if type(one) is str and one.count(half) > 1:
                    return True
                waiting += gc.get_referents(one)
        return False

    config = mosaic.Config(max_tokens=500, archive=archive)
    compressor = mosaic.Compressor(config)
    compressor.compress([user(f"I am {half * 2}."), *rounds(70)])
    mosaic.compress([user(f"I am {half * 2}."), *rounds(71)], config)
    assert holders()
    erase(archive)
    assert not holders()


def test_a_cut_fails_if_its_conversation_is_deleted_under_it(archive):
    def deleting(text):
        if archive.conversations():
            archive.delete()
        return len(text) // 4

    config = mosaic.Config(max_tokens=1000, archive=archive, counter=deleting)
    with pytest.raises(mosaic.ArchiveError, match="deleted during a cut"):
        mosaic.compress(agent_run(1, lines=900), config)
    assert archive.conversations() == []


def test_cuts_do_not_push_out_a_calibration(archive):
    archive.keep("count model", [1.25])
    for n in range(KEPT + 1):
        archive.keep(f"cut {n}", [n])
    assert archive.find(["count model"]) == [1.25]
    assert (archive.find(["cut 0"]), archive.find(["cut 0", "cut 2", "cut 1"])) == (None, [2])


def test_the_listing_has_sizes_and_ages_and_only_the_old_expire(archive):
    old, revived = archive.for_conversation("old"), archive.for_conversation("revived")
    archive.add(rounds(1))
    for one in (old, revived):
        one.add(rounds(50))
        backdate(one, 31)
    revived.add(rounds(51))
    old.search("gardening")
    listed = {one.name: one for one in archive.listing()}
    assert 0 < 10 * listed["chat"].bytes < listed["old"].bytes
    assert [(datetime.now(UTC) - one.updated).days for one in listed.values()] == [0, 31, 0]
    assert (archive.expire(32), archive.expire(30)) == ([], ["old"])
    assert (archive.conversations(), old.export()) == (["chat", "revived"], [])


@pytest.mark.parametrize("days", [-1, float("nan"), "30", None, True])
def test_a_bad_age_expires_nothing(tmp_path, days):
    archive = mosaic.Archive(tmp_path / "a.db")
    archive.add(rounds(1))
    with pytest.raises(mosaic.ConfigError, match="days="):
        archive.expire(days)
    assert archive.export() == rounds(1)


def test_damage_is_raised_on_reading_named_by_check_and_not_copied(archive, tmp_path):
    archive.add(rounds(3))
    assert archive.check() == []
    with archive._store.transaction("chat", "amend") as rows:
        rows.put({b"m1": rows.get([b"m2"])[b"m2"]})
        rows.remove([b"m3"])
    assert archive.check() == [
        "conversation \"chat\": record 'm1' is damaged",
        "conversation \"chat\": record 'm3' is missing",
    ]
    tools, target = mosaic.Tools(mosaic.Config(archive=archive)), mosaic.Archive(tmp_path / "b.db")
    for call in (archive.export, lambda: tools.read_history("m1"), lambda: archive.copy_to(target)):
        with pytest.raises(mosaic.ArchiveError, match=r"is (damaged|missing)"):
            call()
    assert (archive.read("m2"), target.conversations()) == ("Answer 0, briefly.", [])


@pytest.mark.parametrize("store", STORES)
def test_a_copy_restores_keeps_its_age_and_overwrites_nothing(archive, request, store):
    output = mosaic.compress(agent_run(30), mosaic.Config(max_tokens=1500, archive=archive))
    backdate(archive, 9)
    with mosaic.Archive(new_location(request, store), "chat") as target:
        assert (archive.copy_to(target), archive.copy_to(target)) == (["chat"], [])
        assert mosaic.restore(output, target) == agent_run(30)
        assert target.search("job7") == archive.search("job7")
        assert target.listing() == archive.listing()
        target.add(rounds(1))
        with pytest.raises(mosaic.ArchiveError, match="holds another conversation named 'chat'"):
            archive.copy_to(target)
        assert target.export() == rounds(1)


def test_the_command_lists_exports_copies_checks_deletes_and_expires(location, tmp_path, capsys):
    def run(action, *arguments, at=location):
        return main(["archive", action, at, *arguments]), capsys.readouterr().out

    picture = user([{"image": {"format": "png", "source": {"bytes": b"abc"}}}])
    with mosaic.Archive(location, "a\n\x1b[2J") as archive:
        archive.add([picture])
        archive.for_conversation("b").add(rounds(2))
        backdate(archive, 40)
    copy = str(tmp_path / "copy.db")
    assert run("list")[1].splitlines()[1].split()[1:] == ["40.0", "a\\n\\x1b[2J"]
    assert [row["name"] for row in json.loads(run("list", "--json")[1])] == ["a\n\x1b[2J", "b"]
    assert json.loads(run("export", "--conversation", "b")[1]) == rounds(2)
    assert (run("export")[0], run("delete", "--conversation", "c")[0]) == (1, 1)
    assert run("copy", copy) == (0, "a\\n\\x1b[2J\nb\n")
    assert run("check") == (0, "")
    assert run("expire", "--days", "30") == (0, "a\\n\\x1b[2J\n")
    assert main(["search", location, "gardening"]) == 0
    assert "Question 1" in capsys.readouterr().out
    assert run("delete", "--conversation", "b", at=copy) == (0, "")
    assert '"YWJj"' in run("export", at=copy)[1]
    with mosaic.Archive(copy) as damaged, damaged._store.transaction("a\n\x1b[2J", "amend") as rows:
        rows.remove([b"m1"])
    assert run("check", at=copy) == (1, "conversation \"a\\n\\u001b[2J\": record 'm1' is missing\n")
    assert run("list", at=str(tmp_path / "typo.db"))[0] == 1
    assert not (tmp_path / "typo.db").exists()


def test_the_tools_have_geminis_and_bedrocks_forms_too(tmp_path):
    tools = mosaic.Tools(mosaic.Config(archive=mosaic.Archive(tmp_path / "a.db", "chat")))
    declared, specified = tools.schemas("gemini")[0], tools.schemas("bedrock")[0]["toolSpec"]
    assert declared["name"] == specified["name"] == "search_history"
    assert declared["parameters"] == specified["inputSchema"]["json"]
