"""Tell what a user typed from what was pasted, injected by a client, or returned by a tool."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from mosaic.messages.values import dumps
from mosaic.messages.view import Call, View
from mosaic.notes.joints import lines_of
from mosaic.notes.seal import looks_sealed

FEWEST_TURNS = 3  # before calls in the assistant's text count as a pattern


class Voice(Enum):
    TYPED = 1
    PASTED = 2
    INJECTED = 3


class Part(NamedTuple):
    voice: Voice
    text: str


_OPENS = re.compile(r"[ \t]*(?:(`{3,}(?!.*`)|~{3,}|\"{3}\s*$)|<([A-Za-z][\w:-]*)[^<>]*(?<!/)>)")
# Tags tell only a little by their structure, since users and their clients both wrap requests.
_ASKING_TAG = re.compile(
    r"(?i)(?:user_?)?(?:task|query|question|request|message|prompt|instructions?|feedback|answer)$"
    r"|(?:important|critical|remember|preferences|guidelines|role|persona|style|tone|steps)$"
    r"|(?:output_|response_)?format$|objective|tarea|tâche|aufgabe|instruc|regl|règle|regel"
    r"|.*(?:description|issue|problem|goal|rules?|constraints?|requirements?|command-args)$"
)
_CLIENT_TAG = re.compile(r"(?i).*(?:system|remind|noti|ide_|environment|command|skill|hook|abort)")
_OUTPUT = re.compile(
    r"(?i)\s*(?:<(?:returncode|(?:tool|function)[_-]?(?:output|result|response)s?|output"
    r"|std(?:out|err)|observation)\b|\[[^\n]{1,300}\] Result:"
    r"|\{\s*\"(?:returncode|exit_code|output|observation)\")"
)
# A user might type these too, so they count only after a call.
_OUTPUT_WORDS = re.compile(
    r"(?i)\s*(?:call id: \S+\n)?(?:(?:observa(?:tion|ción|ção)|beobachtung|观察|観察"
    r"|execution result|(?:tool|code) (?:result|output|response))\b[^\n]{0,40}[:：\n]"
    r"|exit ?code\W{1,3}\d|(?-i:[A-Z][A-Z_\d]{2,}=.*\n+[A-Z][A-Z_\d]{2,}=))"
)
_HOLDS_A_CALL = re.compile(
    r"```|</[\w-]+>|\}|\w\(.*\)\s*$|^(?:Action|Acción|Ação|Aktion|行动|行動)\b", re.MULTILINE
)
_ENDS_IN_A_CALL = re.compile(r"(?:```|</[\w-]+>|\}|^Action(?: Input)?:.*)\s*\Z", re.MULTILINE)
_FEEDBACK = re.compile(r"(?ms)^(?:[^\n]*[:.]\n)?<(feedback|answer|user_message)>\n.*\n</\1>\s*\Z")
_PLAIN_WORD = re.compile(r"[(\"'¿¡]?[^\W\d_]+(?:['’-][^\W\d_]+)*[)\"',.?!:;，。？！]*")
_ATTACHED = re.compile(
    r"--- Content from referenced files ---|Called the \w+ tool with the following"
)
_LAST_TAG = re.compile(r"</([\w-]+)>$")
_ARGUMENT = re.compile(r"(?s)<(?:parameter=(\w+)|(\w+))>\n?(.*?)\n?</(?(1)parameter|\2)>")
_FORWARDED = re.compile(
    r"(?i)\W*(?:forwarded|original) message\W*$|(?:from|de|von|da|van|от|发件人|差出人) ?[:：].*@.*"
)
_HEADER = re.compile(r"[\w-]{1,20} ?[:：]")
# What clients are known to say in the user's role, with no tag.
_REMINDER = re.compile(
    r"(?i)\[ERROR\] |\[Request interrupted|(?:format|tool call) error[:.\n]"
    r"|please (?:always )?(?:provide|use) exactly one (?:action|tool)"
)
_HANDOVER = re.compile(r"This session is being continued from|Another language model started to")
_LOADED = re.compile(r"Base directory for this skill:|# AGENTS\.md instructions for ")


def parts_of(text: str) -> list[Part]:
    """A user's message in parts, which together are all of it."""
    if looks_sealed(text):
        return [Part(Voice.PASTED, text)]
    if _LOADED.match(text) or _REMINDER.match(text):
        return [Part(Voice.INJECTED, text)]
    if not any(sign in text for sign in ("<", "```", "~~~", '"""', "\n>", "@", "---", "Called ")):
        return [Part(Voice.TYPED, text)]
    lines = lines_of(text)
    voices = list(_voices(lines))
    starts = [n for n, voice in enumerate(voices) if not n or voice is not voices[n - 1]]
    spans = zip(starts, [*starts[1:], len(lines)], strict=True)
    return [Part(voices[start], "\n".join(lines[start:stop])) for start, stop in spans]


def has_typed_words(text: str) -> bool:
    parts = parts_of(text)
    typed = [part.text.strip() for part in parts if part.voice is Voice.TYPED]
    # A client may follow its tags with a line of its own, and names the event in the tag.
    return any(typed) and not (parts[0].voice is Voice.INJECTED and "notification>" in text[:40])


def is_loaded(text: str) -> bool:
    """Instructions that the client loaded for the agent to follow."""
    return bool(_LOADED.match(text)) or text.startswith("<skill")


def is_handover(text: str) -> bool:
    """A client's own summary of the conversation so far, which a model wrote."""
    return bool(_HANDOVER.match(text))


def outputs_among(views: Sequence[View], *, has_called: bool) -> set[int]:
    """The user's messages that are a tool's output, where an agent writes its calls as text.

    `has_called` says that calls came before these messages, the first of which may answer one.
    """
    users = [n for n, seen in enumerate(views) if seen.role == "user"]
    turns = [n for n in users if n and views[n - 1].role == "assistant"]
    opening = [0] if has_called and users[:1] == [0] else []
    found = {n for n in opening + turns if _OUTPUT.match(views[n].text)}
    worded = [n for n in turns if _OUTPUT_WORDS.match(views[n].text)]
    found.update(n for n in worded if _HOLDS_A_CALL.search(views[n - 1].text[-2000:]))
    found.update(n for n in opening if found and _OUTPUT_WORDS.match(views[n].text))
    answers = [n for n in turns if _ENDS_IN_A_CALL.search(views[n - 1].text[-200:])]
    loops = len(answers) >= max(1 if has_called else FEWEST_TURNS, 0.8 * len(turns))
    if loops and not any(seen.calls for seen in views):
        spoken = {n for n in opening + answers if n not in found and _opens_in_words(views[n].text)}
        if 2 * len(spoken) < len(answers):
            found.update(n for n in opening + answers if n not in spoken or _is_long(views[n].text))
    return found


def opens_as_output(text: str) -> bool:
    return bool(_OUTPUT.match(text) or _OUTPUT_WORDS.match(text))


def typed_in(feedback: str) -> str:
    """What stands between the client's tags."""
    return feedback.rstrip().partition(">\n")[2].rpartition("\n")[0]


def feedback_in(output: str) -> tuple[str, str]:
    """A result, and what the client added to it as the user's reply."""
    found = output.rstrip().endswith(">") and _FEEDBACK.search(output, max(len(output) - 4000, 0))
    return (output[: found.start()], found[0]) if found else (output, "")


def call_in(text: str) -> tuple[str, Call]:
    """An assistant's words, and the call that ends them."""
    text = text.rstrip()
    if text.endswith("```") and (start := text.rfind("```", 0, -3)) >= 0:
        command = text[start:-3].partition("\n")[2]
        return text[:start], Call("", "shell", dumps({"command": command}))
    tag = _LAST_TAG.search(text[-80:])
    opened = list(re.finditer(rf"<{tag[1]}(?:=([\w-]+))?>", text)) if tag else []
    if tag and opened:
        given = _ARGUMENT.findall(text, opened[-1].end())
        arguments = {parameter or name: value for parameter, name, value in given}
        return text[: opened[-1].start()], Call("", opened[-1][1] or tag[1], dumps(arguments))
    start = text.rfind("\n") + 1
    start = text.find("{", start) if text.endswith("}") and "{" in text[start:] else len(text)
    return text[:start], Call("", "(in the assistant's text)", text[start:])


def _opens_in_words(text: str) -> bool:
    parts = text[:400].strip().partition("\n")[0].split()
    plain = sum(map(bool, map(_PLAIN_WORD.fullmatch, parts)))
    return (bool(parts) and 2 * plain >= len(parts)) or not "".join(parts)[:2].isascii()


def _is_long(text: str) -> bool:
    return text.count("\n") >= 8


def _voices(lines: list[str]) -> Iterator[Voice]:
    at, unclosed = 0, set[str]()
    while at < len(lines):
        voice, stop = Voice.TYPED, at + 1
        opens = _OPENS.match(lines[at])
        if opens and opens[1]:
            fence = opens[1].strip()
            ends = (n for n in range(stop, len(lines)) if lines[n].strip().startswith(fence))
            voice, stop = Voice.PASTED, next(ends, len(lines) - 1) + 1
        elif opens and opens[2] not in unclosed and not _ASKING_TAG.match(opens[2]):
            ends = (n for n in range(at, len(lines)) if f"</{opens[2]}>" in lines[n])
            if (end := next(ends, None)) is None:
                unclosed.add(opens[2])
            elif lines[end].rstrip().endswith(">"):
                voice = Voice.INJECTED if _CLIENT_TAG.match(opens[2]) else Voice.PASTED
                stop = end + 1
        elif _ATTACHED.match(lines[at]):
            voice, stop = Voice.INJECTED, len(lines)
        elif lines[at].startswith("> "):
            voice = Voice.PASTED
        elif _FORWARDED.fullmatch(lines[at][:200]) and (at or any(map(_HEADER.match, lines[1:2]))):
            voice, stop = Voice.PASTED, len(lines)
        yield from [voice] * (stop - at)
        at = stop
