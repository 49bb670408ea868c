import json
import re
import runpy
from pathlib import Path

import httpx
import pytest
from agents.testing import ScriptedModel, assistant_message
from builders import assistant, call, log_text, pairing_faults
from langchain_core.language_models import FakeListChatModel
from pydantic_ai.models.test import TestModel as CannedModel

import mosaic

DOCS = Path(__file__).parents[2] / "docs"


class ToolUser(FakeListChatModel):
    def bind_tools(self, tools, **_):
        return self


@pytest.fixture
def example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return runpy.run_path(str(DOCS / "examples" / "agent.py"))


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "integrations.md").read_text(), re.DOTALL)
    models = [
        ToolUser(responses=["A race."]),
        ScriptedModel([[assistant_message("A race.")]]),
        CannedModel(call_tools=[], custom_output_text="A race."),
    ]
    names, answers = {"tools": []}, []
    for block in blocks:
        if "Agent" in block or "create_agent" in block:
            names["model"] = models.pop(0)
        exec(block, names)
        answers += [names.pop("answer")] if "answer" in names else []
    assert answers == ["A race."] * 3


def test_the_example_agent_fits_its_cap_and_recalls_an_early_file(example):
    calls = [call(f"c{n}", path=f"{n}.log") for n in range(30)]
    calls.append(call("search", "search_history", query="deploy token"))
    for n in range(30):
        Path(f"{n}.log").write_text(log_text(40, f"job{n}") + "\ndeploy token: tok_4821" * (n == 0))

    def server(request):
        body = json.loads(request.content)
        assert mosaic.count_tokens(body["messages"], tools=body["tools"]) <= example["MAX_TOKENS"]
        assert not pairing_faults(body["messages"])
        last = body["messages"][-1]["content"]
        reply = assistant(None, tool_calls=[calls.pop(0)]) if calls else assistant(last)
        return httpx.Response(200, json={"choices": [{"message": reply}]})

    client = httpx.Client(base_url="http://server.test/v1", transport=httpx.MockTransport(server))
    with mosaic.Archive("memory.db", "chat") as archive:
        (answer,) = example["chat"](client, "small", archive, ["What is the deploy token?"])
    assert "tok_4821" in answer


@pytest.mark.parametrize("arguments", ['{"path": "../outside.txt"}', '{"path": 1}', "{}", "oops"])
def test_the_example_agent_explains_a_bad_read(example, tmp_path, monkeypatch, arguments):
    (tmp_path / "outside.txt").write_text("private")
    (tmp_path / "inside").mkdir()
    monkeypatch.chdir(tmp_path / "inside")
    assert example["read_file"](arguments).startswith("Cannot read")
