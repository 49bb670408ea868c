"""Task lists, under any tool's name. A line is a status, perhaps a number, and a text."""

import re
from collections.abc import Sequence
from typing import Any

from mosaic.notes.deeds import Deed
from mosaic.notes.joints import clipped
from mosaic.notes.units import OWN, own

TASK_CHARS = 200

_STATUS_KEY = re.compile(r"(?i)status|state|done|completed?|checked|estado|statut|状态|状態")
_CHECKBOX = re.compile(r"^[ \t]{0,20}(?:[-*]|\d+\.)? ?\[.?\] \S", re.MULTILINE)
_TASK_TOOL = re.compile(r"(?i)task|todo|plan|checklist")
_NUMBER = re.compile(r"(?:#|\bid\W{1,4})(\d{1,3})\b")  # a larger one is some outside tracker's


def keeps_tasks(tool: str) -> bool:
    return bool(_TASK_TOOL.search(tool))


def tasks_after(deed: Deed, before: Sequence[str]) -> list[str]:
    """The whole list after the call; empty if the call is not about one."""
    named, arguments = keeps_tasks(deed.tool), deed.arguments
    for key, value in arguments.items():
        if isinstance(value, str) and key != "plan" and (named or len(arguments) == 1):
            if _is_a_checklist(value):
                return own(value)
        elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            tasks = [_task(item, named=named) for item in value]
            if all(tasks) and not arguments.get("merge"):
                return tasks
            if (named or before) and (merged := _merged(before, value, tasks)):
                return merged
    return _after_one(deed, before) if named else []


def tasks_beside(deed: Deed) -> list[str]:
    """Some agents pass their list along with any other call."""
    given = (value for key, value in deed.arguments.items() if "progress" in key or "todo" in key)
    return next((own(v) for v in given if isinstance(v, str) and _is_a_checklist(v)), [])


def _is_a_checklist(text: str) -> bool:
    return 2 * len(_CHECKBOX.findall(text)) > max(text.count("\n"), 2)


def _merged(before: Sequence[str], items: list[dict[str, Any]], tasks: list[str]) -> list[str]:
    lines = list(before)
    for item, task in zip(items, tasks, strict=True):
        if (at := _place(lines, item)) is not None:
            lines[at] = task or _with_status(lines[at], item)
        elif task:
            lines.append(task)
        else:
            return []
    return lines


def _after_one(deed: Deed, before: Sequence[str]) -> list[str]:
    """Some tools keep their list themselves, and add or change one task at a time."""
    arguments, lines = deed.arguments, list(before)
    title = arguments.get("subject") or arguments.get("title")
    if (at := _place(lines, arguments)) is not None and _status_key(arguments):
        lines[at] = _with_status(lines[at], arguments)
        return lines
    if title and not _id_key(arguments) and (found := _NUMBER.search(deed.output[:200])):
        return [*lines, f"{OWN}[open] {found[1]}. {clipped(str(title), TASK_CHARS)}"]
    return []


def _task(item: dict[str, Any], *, named: bool) -> str:
    status, number = _status_key(item), _id_key(item)
    if (
        not status and len(item) == 2 and "role" not in item
    ):  # under any names: a text, and one word or a flag
        flags = (k for k, v in item.items() if v in (True, False) or str(v).isidentifier())
        status, named = next(flags, ""), False
    fields = (
        v for k, v in item.items() if k not in (status, number) and not k.startswith("active")
    )
    text = max((value for value in fields if isinstance(value, str)), key=len, default="")
    is_phrase = " " in text or not text.isascii()  # unlike an order's or a server's name
    if not (status and text and (named or is_phrase)):
        return ""
    numbered = f"{clipped(str(item[number]), 40)}. " if number else ""
    return f"{OWN}[{_shown(item, status)}] {numbered}{clipped(text, TASK_CHARS)}"


def _place(lines: list[str], item: dict[str, Any]) -> int | None:
    mark = f"] {item.get(_id_key(item))}. "
    return next((n for n, line in enumerate(lines) if mark in line[:70]), None)


def _with_status(line: str, item: dict[str, Any]) -> str:
    status = _status_key(item)
    return f"{OWN}[{_shown(item, status)}]{line.partition(']')[2]}" if status else line


def _shown(item: dict[str, Any], status: str) -> str:
    return clipped(
        item[status] if isinstance(item[status], str) else f"{status}={item[status]}", 20
    )


def _status_key(item: dict[str, Any]) -> str:
    return next(filter(_STATUS_KEY.fullmatch, item), "")


def _id_key(item: dict[str, Any]) -> str:
    return next((key for key in item if key.lower().endswith("id")), "")
