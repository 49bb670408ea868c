"""Decide what leaves a history, and make the cut.

`survey` lays the history out, `by_rounds` and `by_tokens` turn that into a frozen `plan`, and
`cutting` carries it out. `resuming` lets the next call go on from there.
"""
