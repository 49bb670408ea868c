import sys
from importlib import import_module

import pytest

import mosaic


@pytest.mark.parametrize(
    ("adapter", "framework", "extra"),
    [
        ("langchain", "langchain.agents.middleware", "langchain"),
        ("openai_agents", "agents", "openai-agents"),
        ("pydantic_ai", "pydantic_ai", "pydantic-ai"),
    ],
)
def test_a_missing_framework_names_its_extra(monkeypatch, adapter, framework, extra):
    monkeypatch.delitem(sys.modules, f"mosaic.integrations.{adapter}", raising=False)
    monkeypatch.setitem(sys.modules, framework, None)
    with pytest.raises(ImportError, match=rf"mosaic-compress\[{extra}\]") as raised:
        import_module(f"mosaic.integrations.{adapter}")
    assert isinstance(raised.value, mosaic.MosaicError)
