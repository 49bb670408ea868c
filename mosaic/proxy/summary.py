"""What the proxy says when it stops."""

from collections.abc import Iterator

from mosaic.proxy.conversations import Conversations

SHOWN_TROUBLES = 3


def summary(conversations: Conversations, *, dry_run: bool) -> Iterator[str]:
    tally, troubles = conversations.tally, conversations.troubles()
    if not conversations.forwarded:
        yield "no request came through the proxy, so nothing was compressed"
    elif tally.tokens_out >= tally.tokens_in and not troubles:
        yield f"{_counted(tally.requests, 'request')} read, and none needed a cut"
    elif tally.requests:
        yield (
            f"{_counted(tally.requests, 'request')}, {_counted(tally.cuts, 'cut')}: "
            f"{'would have sent' if dry_run else 'sent'} {tally.tokens_out:,} of "
            f"{tally.tokens_in:,} tokens, and saved {1 - tally.tokens_out / tally.tokens_in:.0%}; "
            f"with caching, the input costs about {tally.cost_out / tally.cost_in:.0%} as much"
        )
    if (passed := conversations.forwarded - tally.requests) > 0:
        yield f"{_counted(passed, 'other request')} passed through unchanged"
    for reason, times in troubles[-SHOWN_TROUBLES:]:
        yield reason if times == 1 else f"{reason} ({times:,} times)"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
