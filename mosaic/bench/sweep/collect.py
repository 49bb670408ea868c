"""The job that reads the user's conversations into batches, so that no job is tiny."""

import logging
from collections import Counter

from mosaic.bench.artifacts import write_json
from mosaic.bench.scenarios.sample import Sample
from mosaic.formats import load

logger = logging.getLogger("mosaic")


def collect(outputs: list[str], path: str) -> None:
    conversations = load(path)
    for reason, count in sum((Counter(c.skipped) for c in conversations), Counter[str]()).items():
        logger.warning("skipped %d: %s", count, reason)
    titles, samples = Counter[str](), []
    for conversation in conversations:
        titles[conversation.title] += 1
        copy = titles[conversation.title]
        title = conversation.title + (f" ({copy})" if copy > 1 else "")
        samples.append(Sample(title.encode("utf-8", "replace").decode(), conversation.messages, []))
    for number, output in enumerate(outputs):
        write_json(output, samples[number :: len(outputs)])
