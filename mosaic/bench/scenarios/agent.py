"""The `agent` scenario: one task and many steps, whose edits quote files read long before."""

from itertools import permutations
from random import Random

from mosaic.bench.scenarios.english import NOUNS, log_lines
from mosaic.bench.scenarios.sample import Sample, tool_step
from mosaic.messages.view import Message

_VERBS = "load store merge split check render fetch prune".split()


def generate(steps: int, seed: int) -> Sample:
    rng = Random(seed)
    names = ["_".join(pair) for pair in permutations(NOUNS, 2)]
    files = {f"src/{name}.py": _module(rng, names) for name in rng.sample(names, 24)}
    messages: list[Message] = [
        {"role": "system", "content": "You are a coding agent. Work until the tests pass."},
        {"role": "user", "content": "Make every timeout in this repository configurable."},
    ]
    read: list[str] = []
    for number in range(steps):
        action = rng.random() if read else 0
        if action < 0.3:
            read.append(path := rng.choice(list(files)))
            source = [line for function in files[path] for line in function]
            numbered = "\n".join(f"{n:6}\t{line}" for n, line in enumerate(source, start=1))
            messages += tool_step(number, "read_file", {"path": path}, numbered)
            continue
        # Work mostly stays near the latest files, and sometimes goes back to an old one.
        path = read[-1 - min(int(rng.expovariate(0.4)), len(read) - 1)]
        function = rng.choice(files[path])
        name = function[0].removeprefix("def ").partition("(")[0]
        if action < 0.5:
            hits = [
                f"{p}: {x.strip()}" for p, fs in files.items() for f in fs for x in f if name in x
            ]
            messages += tool_step(number, "grep", {"pattern": name}, "\n".join(hits))
        elif action < 0.85:
            old = "\n".join(function[1:3])
            function[1] = f"{function[1].rpartition('=')[0]}=settings.{rng.choice(names)}_timeout)"
            edit = {"path": path, "old_text": old, "new_text": "\n".join(function[1:3])}
            messages += tool_step(number, "edit_file", edit, "The file was updated.")
        else:
            output = [*log_lines(rng, 80), f"FAILED {path}::{name} - TimeoutError"]
            messages += tool_step(
                number, "run", {"command": f"pytest {path} -k {name}"}, "\n".join(output)
            )
    return Sample("agent", [*messages, {"role": "assistant", "content": "The tests pass."}], [])


def _module(rng: Random, names: list[str]) -> list[list[str]]:
    return [
        [
            f"def {rng.choice(_VERBS)}_{name}(client, {other}):",
            f"    reply = client.{rng.choice(_VERBS)}({other}, timeout={rng.randrange(2, 90)})",
            f"    if reply.{rng.choice(NOUNS)} is None or not {other}:",
            f'        raise LookupError("no {name.replace("_", " near the ")}")',
            f"    return reply.{rng.choice(NOUNS)}",
            "",
        ]
        for name, other in zip(rng.sample(names, 16), rng.sample(names, 16), strict=True)
    ]
