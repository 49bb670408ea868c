from random import Random

from builders import rounds
from stores import letters

from mosaic.bench.archive import meaning, scale
from mosaic.bench.recall.locomo import Chat, Question


def test_a_hundred_different_statements_are_hidden_in_the_users_turns():
    statements = [pair.statement for pair in meaning.pairs()]
    messages = meaning.hidden(rounds(120), statements, Random(0))
    endings = [message["content"].partition("gardening. ")[2] for message in messages[::2]]
    assert len(set(statements)) == 100
    assert sorted(filter(None, endings)) == sorted(statements)
    assert messages[1::2] == rounds(120)[1::2]


def test_evidence_recall_is_the_share_of_the_evidence_that_was_found():
    question = Question("Question 3", "", "single-hop", ["Question 3 about", "Never said."])
    findings = meaning.evidence([Chat("chat", rounds(5), [question])], letters, "estimate")
    assert [share for *_, share in findings] == [0.5] * 4


def test_thirty_two_writers_lose_nothing(location, capsys):
    scale.main([location, "--rounds", "20", "--written", "64", "--searched", "12"])
    printed = capsys.readouterr().out
    assert "64 of 64 conversations restore exactly" in printed
    assert "faults after that: 0" in printed
