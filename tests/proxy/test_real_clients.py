"""Real agents against a scripted provider. `tests/proxy/real-clients` installs and runs them."""

import json
import os
import re
import socket
import subprocess
from itertools import pairwise
from typing import NamedTuple

import pytest
from provider_mock import Call
from provider_rules import as_cached, extends, items_of, prompt_size
from proxy_harness import KEY, MOSAIC

pytestmark = pytest.mark.skipif(
    "MOSAIC_TEST_CLIENTS" not in os.environ, reason="run tests/proxy/real-clients"
)
STEPS = 150
TASK = "Watch the nightly build until it ends."
DETAIL = "the quokka gateway listens on port 48213"
QUIET = {
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "OPENCODE_DISABLE_AUTOUPDATE": "1",
    "OPENCODE_DISABLE_MODELS_FETCH": "1",
    "PI_OFFLINE": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "MSWEA_CONFIGURED": "1",
    "MSWEA_COST_TRACKING": "ignore_errors",
}


class Agent(NamedTuple):
    command: str
    cap: int
    searches: bool = True

    def words(self, *more):
        return [TASK if word == "TASK" else word for word in self.command.split()] + list(more)


AGENTS = {
    "claude": Agent("claude -p TASK --allowedTools Bash", 32_000),
    "codex": Agent(
        "codex exec --skip-git-repo-check -s danger-full-access -c analytics.enabled=false TASK",
        32_000,
    ),
    "opencode": Agent("opencode run -m anthropic/claude-sonnet-4-6 TASK", 26_000),
    "pi": Agent("pi --provider anthropic --model claude-sonnet-4-6 -p TASK", 16_000),
    "opencode-responses": Agent("opencode run -m openai/gpt-5.5 TASK", 26_000),
    "pi-responses": Agent("pi --provider openai --model gpt-5.5 -p TASK", 16_000),
    "mini": Agent("mini -m openai/gpt-4.1 -t TASK -y -l 0 --exit-immediately", 16_000, False),
}


@pytest.fixture
def launch(tmp_path):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "only loopback may be in reach"
    for folder in ("home", "project"):
        (tmp_path / folder).mkdir()
    lines = [f"note {n}: nothing of interest was found here" for n in range(40)]
    (tmp_path / "project/notes.txt").write_text("\n".join([*lines, DETAIL, *lines]) + "\n")
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "home"), **QUIET}
    env |= dict.fromkeys(("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "CODEX_API_KEY"), KEY)

    def run(*words, typed="", **variables):
        done = subprocess.run(
            list(map(str, words)),
            cwd=tmp_path / "project",
            env=env | variables,
            input=typed,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
        return done

    return run


def tools_of(body):
    """The tools' names. Codex lists its own among the messages, in namespaces."""
    listed = [tool for holder in (body, *items_of(body)) for tool in holder.get("tools", ())]
    tools = [inner for tool in listed for inner in tool.get("tools", [tool])]
    return [tool.get("function", tool).get("name", "") for tool in tools]


class Script:
    """Runs commands, searches for what the second one printed, and stops."""

    def __init__(self, steps, searches=True):
        self.steps, self.searches = steps, searches
        self.requests, self.others = [], []

    def __call__(self, body):
        tools = tools_of(body)
        shell = next((name for name in ("Bash", "bash", "exec") if name in tools), None)
        (self.requests if shell else self.others).append(body)
        if not shell:
            return "A title"
        step = max(map(int, re.findall(r'"call_(\d+)"', json.dumps(body))), default=0) + 1
        command = f"seq -f 'stage {step} of the build compiled module number %g' 60"
        search = next((name for name in tools if name.endswith("search_history")), None)
        if step == 2:
            command = "cat notes.txt"
        elif step == self.steps + 1 and shell == "exec":
            source = 'text(await tools.mcp__mosaic__search_history({query: "quokka gateway"}))'
            return Call(f"call_{step}", shell, source)
        elif step == self.steps + 1 and search:
            return Call(f"call_{step}", search, {"query": "quokka gateway"})
        elif step > self.steps and self.searches:
            return "Done."
        elif step > self.steps:
            command = "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"
        if shell == "exec":
            source = f"text(await tools.exec_command({json.dumps({'cmd': command})}))"
            return Call(f"call_{step}", shell, source)
        return Call(f"call_{step}", shell, {"command": command})


def cuts_in(requests):
    """Each request that does not extend the last must be a smaller one, with new notes."""
    breaks = [(a, b) for a, b in pairwise(requests) if not extends(b, a)]
    assert all(notes_in(b) != notes_in(a) and prompt_size(b) < prompt_size(a) for a, b in breaks)
    return len(breaks)


def notes_in(body):
    return re.findall(r"\[mosaic notes v[^]]*\]", json.dumps(body))


def newest_result(body):
    return json.dumps([item for item in items_of(body) if "call_" in json.dumps(item)][-1])


def mosaic_run(provider, cap):
    return *MOSAIC, "run", "--upstream", provider.url, "--max-tokens", cap, "--"


@pytest.mark.parametrize("name", AGENTS)
def test_a_long_task_stays_valid_under_the_cap_and_cached(name, launch, provider):
    agent = AGENTS[name]
    provider.script = script = Script(STEPS, agent.searches)
    done = launch(*mosaic_run(provider, agent.cap), *agent.words())

    assert provider.faults == []
    assert len(script.requests) == STEPS + 1 + agent.searches  # so it never asked for a summary
    assert len(script.others) <= 1  # a title
    assert max(map(prompt_size, script.requests)) <= agent.cap
    assert (cuts := cuts_in(script.requests)) >= 5
    assert f" {cuts} cuts: sent" in done.stderr
    assert all(TASK in json.dumps(body) for body in script.requests)
    assert set(tools_of(script.requests[-1])) >= set(tools_of(script.requests[0]))
    assert ("archived chapters" in json.dumps(script.requests[-1])) == agent.searches
    if agent.searches:
        assert DETAIL in newest_result(script.requests[-1])


def test_aider_keeps_its_front_and_its_files(launch, provider, tmp_path):
    cap, requests = 12_000, []
    (tmp_path / "project/tally.py").write_text("total = 0\n")

    def edit(body):
        requests.append(body)
        turn = len(requests)
        why = " ".join(f"Reason {turn}x{n} is that the count was too low." for n in range(25))
        change = f"<<<<<<< SEARCH\ntotal = {turn - 1}\n=======\ntotal = {turn}\n>>>>>>> REPLACE"
        return f"{why}\n\ntally.py\n```\n{change}\n```\n"

    provider.script = edit
    words = "aider --model gpt-4.1 --yes-always --no-git --no-analytics --no-check-update"
    words += " --no-auto-lint --no-pretty tally.py"
    typed = "".join(f"Raise the total to {turn + 1}.\n" for turn in range(STEPS))
    done = launch(*mosaic_run(provider, cap), *words.split(), typed=typed)

    def front(body):
        texts = [str(as_cached(message["content"])) for message in body["messages"]]
        files = next(n for n, text in enumerate(texts) if text.startswith("I have *added these"))
        assert f"total = {requests.index(body)}\n" in texts[files]
        return {"messages": body["messages"][:files]}

    assert provider.faults == []
    assert len(requests) == STEPS
    assert (tmp_path / "project/tally.py").read_text() == f"total = {STEPS}\n"
    assert max(map(prompt_size, requests)) <= cap
    assert (cuts := cuts_in(list(map(front, requests)))) >= 5
    assert f" {cuts} cuts: sent" in done.stderr


def test_claude_goes_on_when_the_proxy_is_killed_and_restarted(launch, provider, serve, tmp_path):
    agent, script = AGENTS["claude"], Script(70)
    flags = "--max-tokens", agent.cap, "--archive", tmp_path / "archive.db"
    proxies = [serve(*flags)]

    def killing(body):
        said = script(body)
        if len(proxies) == 1 and notes_in(body) and extends(body, script.requests[-2]):
            proxies[0].process.kill()
            proxies[0].process.wait()
            proxies.append(serve(*flags, port=proxies[0].port))
            killing.at = len(script.requests)
        return said

    provider.script = killing
    launch(*agent.words(), ANTHROPIC_BASE_URL=proxies[0].url)

    assert provider.faults == []
    assert items_of(script.requests[killing.at]) == items_of(script.requests[killing.at - 1])
    assert cuts_in(script.requests) >= 2
    assert max(map(prompt_size, script.requests)) <= agent.cap


def test_claude_resumes_with_its_search_and_its_own_commands(launch, provider, tmp_path):
    agent = AGENTS["claude"]
    settings = tmp_path / "home/.claude/settings.json"
    settings.parent.mkdir()
    settings.write_text(written := json.dumps({"env": {"ANTHROPIC_BASE_URL": provider.url}}))
    run = *MOSAIC, "run", "--max-tokens", agent.cap, "--"
    first = Script(45)
    provider.script = lambda body: said if (said := first(body))[0] != "call_46" else "Paused."
    launch(*run, *agent.words())

    provider.script = second = Script(45)
    launch(*run, "claude", "-c", "-p", "Which port was it?", ANTHROPIC_API_KEY=f"{KEY}-refreshed")
    assert notes_in(second.requests[0]) == notes_in(first.requests[-1]) != []
    assert DETAIL in newest_result(second.requests[-1])

    assert "Messages" in launch(*run, "claude", "-c", "-p", "/context").stdout
    provider.script = lambda body: "<summary>The build was watched to its end.</summary>"
    launch(*run, "claude", "-c", "-p", "/compact")
    assert prompt_size(provider.seen[-1].body) <= agent.cap
    launch(*run, "claude", "-c", "-p", "What now?")
    assert "The build was watched to its end." in provider.seen[-1].data.decode()
    assert notes_in(provider.seen[-1].body) == []
    assert provider.faults == []
    assert settings.read_text() == written


def test_claude_keeps_its_cache_across_a_subagent_and_finds_what_that_saw(launch, provider):
    agent, errand = AGENTS["claude"], "Read the notes and follow the second build."
    parent, helper = Script(50), Script(50)

    def either(body):
        if TASK not in json.dumps(items_of(body)):
            return said if (said := helper(body))[0] != "call_51" else "The second build passed."
        said = parent(body)
        if said[0] == "call_2":  # only the subagent reads the notes
            return said._replace(arguments={"command": "true"})
        if said[0] == "call_45":
            either.at = len(parent.requests)
            asked = {"description": "Second build", "prompt": errand, "run_in_background": False}
            return Call(said.id, "Agent", asked | {"subagent_type": "general-purpose"})
        return said

    provider.script = either
    done = launch(*mosaic_run(provider, agent.cap), *agent.words())

    assert provider.faults == []
    assert (len(parent.requests), len(helper.requests)) == (52, 51)
    assert all(errand in json.dumps(body) for body in helper.requests)
    assert max(map(prompt_size, parent.requests + helper.requests)) <= agent.cap
    before, after = parent.requests[either.at - 1 : either.at + 1]
    assert notes_in(before) and extends(after, before)
    assert (after["system"], after["tools"]) == (before["system"], before["tools"])
    assert "The second build passed." in newest_result(after)
    assert cuts_in(helper.requests) >= 1
    assert f" {cuts_in(parent.requests) + cuts_in(helper.requests)} cuts: sent" in done.stderr
    assert DETAIL in newest_result(parent.requests[-1])


def test_codex_compacts_from_the_cut_and_goes_on_from_its_compaction(launch, provider):
    agent, sealed = AGENTS["codex"], {"type": "compaction", "encrypted_content": "sealed-48"}
    codex = *mosaic_run(provider, agent.cap), *agent.words()[:-1]
    provider.script = first = Script(45)
    launch(*codex, TASK)

    def compacting(body):
        if items_of(body)[-1].get("type") != "compaction_trigger":
            return "Done."
        asked.append(body)
        return sealed

    # `codex exec` has no /compact, but sends the same request when it resumes past this limit.
    provider.script, asked = compacting, []
    limit = f"model_auto_compact_token_limit={prompt_size(first.requests[-1]) - 1}"
    launch(*codex, "-c", limit, "resume", "--last", "Go on.")
    provider.script = second = Script(45)
    launch(*codex, "resume", "--last", "Watch the next one.")

    assert provider.faults == []
    (compaction,) = asked
    assert notes_in(compaction) and extends(compaction, first.requests[-1])
    assert max(map(prompt_size, [compaction, *second.requests])) <= agent.cap
    assert notes_in(second.requests[0]) == [] and cuts_in(second.requests) >= 1
    assert all(json.dumps(body).count("sealed-48") == 1 for body in second.requests)
    assert DETAIL in newest_result(second.requests[-1])
