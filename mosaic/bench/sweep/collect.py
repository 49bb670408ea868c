"""The job that reads the user's conversations into batches, so that no job is tiny."""

import logging
from collections import Counter

from mosaic.bench.artifacts import write_json
from mosaic.bench.scenarios.sample import Sample
from mosaic.errors import FormatError
from mosaic.formats import Conversation, scan
from mosaic.notes.secrets import Masker

logger = logging.getLogger("mosaic")


def collect(outputs: list[str], intake: str, path: str) -> None:
    """`intake` gets what could not be read, for the report."""
    found, mask = list(scan(path)), Masker()
    conversations = [each for each in found if isinstance(each, Conversation)]
    errors = [mask(str(each)) for each in found if isinstance(each, FormatError)]
    if not conversations:
        raise FormatError(f"{path}: no file loads; the first fault is {errors[0]}")
    skipped = sum((Counter(c.skipped) for c in conversations), Counter[str]())
    unread = [f"Failed to load: {error}" for error in errors]
    unread += [f"Skipped {count:,}: {reason}" for reason, count in skipped.items()]
    for line in unread:
        logger.warning("%s", line)
    write_json(intake, {"failed": len(errors), "unread": unread})
    titles, samples = Counter[str](), []
    for conversation in conversations:
        title = mask(conversation.title)
        titles[title] += 1
        title += f" ({titles[title]})" * (titles[title] > 1)
        samples.append(Sample(title.encode("utf-8", "replace").decode(), conversation.messages, []))
    for number, output in enumerate(outputs):
        write_json(output, samples[number :: len(outputs)])
