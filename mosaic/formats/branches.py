"""Find the branch that the user last saw, in an export where edits fork the conversation."""

from mosaic.errors import FormatError


def active_branch(parents: dict[str, str], leaf: str) -> list[str]:
    """The ids from the root to `leaf`, or to the last leaf in `parents` if that one is absent."""
    if leaf not in parents:
        inner = set(parents.values())
        leaf = next((n for n in reversed(parents) if n not in inner), next(iter(parents), ""))
    branch: list[str] = []
    while leaf in parents:
        if len(branch) == len(parents):
            raise FormatError(f"expected a tree of messages, found a loop through {leaf!r:.60}")
        branch.append(leaf)
        leaf = parents[leaf]
    return branch[::-1]
