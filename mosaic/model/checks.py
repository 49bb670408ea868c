"""Catch the failures that arrive as HTTP 200."""

import re

from mosaic.errors import ContextOverflowError, ModelError
from mosaic.model.protocols import Answer, Turn
from mosaic.model.reply import CutOffError, Reply, Usage

# Tokenizers split text into words before they merge, so a word costs at least one token, and so
# does the punctuation after it. Any unbroken run counts once: it may be very few tokens.
_PIECE = re.compile(r"[^\W_][\w'\x80-\U0010ffff]*|(?<=[A-Za-z0-9])[.,:;!?](?=\s)")
MARGIN, SLACK = 0.85, 32  # for vocabularies that have some tokens of several words


def fewest_tokens(turns: list[Turn]) -> int:
    """A lower bound on the prompt's tokens."""
    # Chat templates leave out the reasoning of earlier replies.
    texts = (
        turn["content"].rpartition("</think>")[2]
        if turn["role"] == "assistant"
        else turn["content"]
        for turn in turns
    )
    return int(MARGIN * sum(len(_PIECE.findall(text)) for text in texts)) - SLACK


def require_whole_prompt(turns: list[Turn], usage: Usage, window: int) -> None:
    if (read := usage.prompt_tokens) is None:
        return
    if read < (least := fewest_tokens(turns)):
        sign = f"of a prompt of at least {least:,}"
    elif read == window and usage.cached_tokens is None:
        # An Ollama from before cache reports cuts to exactly the window, however little is over.
        sign = "and filled its window"
    else:
        return
    raise ContextOverflowError(
        f"the prompt was truncated: the server read {read:,} tokens {sign}. "
        "Send less, or raise the server's window (OLLAMA_CONTEXT_LENGTH for Ollama)"
    )


def whole_reply(answer: Answer, cap: int, window: int) -> Reply:
    reply = Reply(answer.text, answer.usage)
    prompt, output = answer.usage.prompt_tokens or 0, answer.usage.output_tokens or cap
    # "length" short of the cap, with the window full: here a smaller prompt helps.
    no_room = answer.stop == "length" and output < cap and prompt + output >= window
    if no_room or answer.stop == "model_context_window_exceeded":
        raise ContextOverflowError(
            "the prompt left too little of the window for a reply: send less"
        )
    if answer.stop == "length":
        raise CutOffError(f"the reply was cut off: raise max_output_tokens from {cap:,}", reply)
    if answer.stop is None:
        raise ModelError("the reply has no stop reason: check base_url and protocol")
    if answer.stop != "stop":
        raise ModelError(f"the reply did not end normally: {answer.stop}")
    if not answer.text.strip():
        raise ModelError("the reply is empty")
    return reply
