import threading
import time

import pytest
from builders import assistant, rounds, user
from stores import in_a_child, letters

import mosaic

HIDDEN = "Question 70 about gardening. Zygomorphic jukebox waltz. Answer me briefly."
ANAGRAM = "ztlaw xobekuj cihpromogyz"
HISTORY = [*rounds(70), user(HIDDEN), *rounds(30, first=71)]


@pytest.fixture
def archive(location):
    with mosaic.Archive(location, "chat", embed=letters) as opened:
        yield opened


def best(archive, query):
    return [hit.text for hit in archive.search(query)[:1]]


def test_a_sentence_is_found_by_meaning_and_words_still_count(archive):
    archive.add(HISTORY[:50])
    archive.update_vectors()
    archive.add(HISTORY)
    archive.update_vectors()
    assert best(archive, ANAGRAM) == [HIDDEN]
    assert "Answer 93, briefly." in [hit.text for hit in archive.search("Answer 93", 30)]
    assert archive.for_conversation("other").search(ANAGRAM) == []


def test_vectors_in_memory_follow_growth_and_a_deletion_by_another_process(archive):
    for history, expected in ((rounds(70), []), (HISTORY, [HIDDEN])):
        archive.add(history)
        archive.update_vectors()
        assert [text for text in best(archive, ANAGRAM) if "Zygo" in text] == expected
    assert in_a_child(lambda: archive.delete() or True)
    archive.add([user(HIDDEN), *rounds(100)])
    archive.update_vectors()
    assert best(archive, ANAGRAM) == [HIDDEN]


def test_a_further_guess_is_one_sentence_at_its_offset(archive):
    close = "Nothing much happened here.  Zygomorphic jukebox waltzes."
    archive.add([*HISTORY, user(close)])
    archive.update_vectors()
    first, second = archive.search(ANAGRAM)[:2]
    assert (first.text, second.text) == (HIDDEN, "Zygomorphic jukebox waltzes.")
    assert archive.read(second.ref)[second.offset :] == second.text


def test_a_cut_does_not_wait_for_vectors_and_words_serve_until_they_come(location):
    release, main = threading.Event(), threading.current_thread()

    def slow(texts):
        assert threading.current_thread() is main or release.wait(60)
        return letters(texts)

    with mosaic.Archive(location, "chat", embed=slow) as archive:
        mosaic.compress(HISTORY, mosaic.Config(max_tokens=500, archive=archive))
        assert (best(archive, ANAGRAM), best(archive, "jukebox")) == ([], [HIDDEN])
        release.set()
        for _ in range(1200):
            if best(archive, ANAGRAM) == [HIDDEN]:
                break
            time.sleep(0.05)
        assert best(archive, ANAGRAM) == [HIDDEN]


def test_vectors_are_stored_once_are_small_and_can_be_rebuilt(location):
    embedded = []

    def counting(texts):
        embedded.extend(texts)
        return letters(texts)

    with mosaic.Archive(location, "chat") as plain:
        plain.add(HISTORY)
        (before,) = plain.listing()
    for rebuild, times in ((False, 1), (False, 1), (True, 2)):
        with mosaic.Archive(location, "chat", embed=counting) as archive:
            archive.update_vectors(rebuild=rebuild)
            assert embedded.count("Zygomorphic jukebox waltz.") == times
            (after,) = archive.listing()
    assert after.updated == before.updated
    assert 0 < after.bytes - before.bytes < len(HISTORY) * 26 * 2


def test_another_models_vectors_are_not_used_but_replaced(archive, location):
    archive.add(HISTORY)
    archive.update_vectors()
    archive.close()
    with mosaic.Archive(location, "chat", embed=lambda t: [v[::-1] for v in letters(t)]) as other:
        assert best(other, ANAGRAM) == []
        other.update_vectors()
        assert best(other, ANAGRAM) == [HIDDEN]


def test_a_conversation_deleted_while_it_is_embedded_stays_deleted(location):
    def deleting(texts):
        if len(texts) > 1:
            plain.delete()
        return letters(texts)

    with mosaic.Archive(location, "chat") as plain:
        plain.add(HISTORY)
        with mosaic.Archive(location, "chat", embed=deleting) as archive:
            archive.update_vectors()
        assert plain.conversations() == []


@pytest.mark.parametrize("embed", [lambda t: [], lambda t: [[float("nan")]] * len(t)])
def test_a_broken_function_is_reported_and_words_still_serve(tmp_path, caplog, embed):
    with mosaic.Archive(tmp_path / "a.db", "chat", embed=embed) as archive:
        archive.add(HISTORY)
        assert best(archive, "jukebox") == [HIDDEN]
        assert "words alone" in caplog.text
        with pytest.raises(mosaic.ConfigError, match="one vector of finite numbers for each"):
            archive.update_vectors()


def test_a_folder_without_a_model_is_refused_by_name(tmp_path):
    pytest.importorskip("onnxruntime")
    with pytest.raises(mosaic.ConfigError, match=r"no usable tokenizer\.json"):
        mosaic.Embedder(tmp_path)


@pytest.mark.skipif("not os.environ.get('MOSAIC_TEST_EMBEDDER')", reason="downloads a model")
def test_the_real_model_finds_a_paraphrase_for_each_question(tmp_path):
    facts = ["Nice weather. Our dachshund is called Rex.", "I drive a rusty Volvo. \ud83d \0"]
    with mosaic.Archive(tmp_path / "a.db", "chat", embed=mosaic.Embedder.download()) as archive:
        archive.add(
            [*rounds(40), user(facts[0]), assistant(" \n"), user(facts[1]), user("x" * 9000)]
        )
        archive.update_vectors()
        hits = archive.search("What is the name of the dog? Which car do I own?")
        assert {hit.text for hit in hits[:2]} == set(facts)
        assert in_a_child(lambda: best(archive, "Which car do I own?") == facts[1:])
