"""Office small talk and service logs: the filler around the facts of the English scenarios."""

from random import Random

PEOPLE = """
    Amara Bruno Chiara Dmitri Esther Farid Greta Hiroshi Imani Jonas Keiko Lucian Mirela
    Nikhil Oksana Paulo
""".split()
NOUNS = """
    harbor lantern meadow quartz saddle timber violet walnut anchor bramble cobalt dune
    ember fjord garnet heron ivory juniper kestrel lagoon marble nectar orchid pebble
""".split()
_TOPICS = [
    "onboarding guide",
    "release checklist",
    "support rota",
    "pricing page",
    "design review",
    "billing export",
    "search ranking",
    "mobile layout",
    "weekly digest",
    "import wizard",
    "audit trail",
    "status page",
]
_ASKS = [
    "I keep going back and forth on the {}.",
    "The {} came up again this morning.",
    "Could we take another look at the {}?",
    "Someone said the {} feels a bit clumsy.",
    "How would you tighten the {}?",
    "I had a quick pass over the {} last night.",
]
_REMARKS = [
    "It seems better than it was, though not by much.",
    "Nobody has strong feelings about it yet.",
    "There is no rush on this one.",
    "A second opinion would help.",
    "Most of the feedback was about wording.",
]
_REPLIES = [
    "A good first step is to list what the {} has to do.",
    "I would trim the {} before adding anything to it.",
    "The {} reads well enough, but the order could be clearer.",
    "Try the {} on someone who has not seen it before.",
]
_EVENTS = ["request served in {} ms", "cache refreshed with {} entries", "queue depth is {}"]


def exchange(rng: Random) -> tuple[str, str]:
    topic = rng.choice(_TOPICS)
    said, replied = rng.choice(_ASKS).format(topic), rng.choice(_REPLIES).format(topic)
    return f"{said} {rng.choice(_REMARKS)}", f"{replied} {rng.choice(_REMARKS)}"


def log_lines(rng: Random, count: int) -> list[str]:
    return [
        f"{rng.randrange(24):02}:{rng.randrange(60):02} INFO "
        + rng.choice(_EVENTS).format(rng.randrange(900))
        for _ in range(count)
    ]
