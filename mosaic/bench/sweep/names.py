"""What the names in a cell's path stand for."""

from typing import Any

OWN = "conversations"  # the scenario that holds the user's
PEERS = {
    "langchain-trim": "mosaic.bench.peers.langchain:trim",
    "langchain-summarise-defaults": "mosaic.bench.peers.langchain:summarise_defaults",
    "langchain-summarise-best": "mosaic.bench.peers.langchain:summarise_best",
    "harness-summarise": "mosaic.bench.peers.harness:summarise",
    "harness-tiered": "mosaic.bench.peers.harness:tiered",
    "cliffcompaction": "mosaic.bench.peers.cliff:compaction",
    "word-list": "mosaic.bench.peers.control:word_list",
}
CONTROLS = ("none", "word-list")  # shown, and never recommended
WITHOUT_A_MODEL = (
    *CONTROLS,
    *("sliding", "batched", "masking", "mosaic-no-model", "langchain-trim", "cliffcompaction"),
)


def target_of(strategy: str) -> str:
    return PEERS.get(strategy, strategy)


def library_of(peer: str) -> str:
    """The module that it needs."""
    maker = peer.partition("-")[0]
    return {"harness": "pydantic_ai_harness", "word": "mosaic"}.get(maker, maker)


def is_mosaic(strategy: str) -> bool:
    return strategy in ("mosaic", "mosaic-no-model")


def scenario_name(kind: str, knobs: dict[str, Any], defaults: dict[str, Any]) -> str:
    """Like `reference~retention-0.95`: a run with other knobs never overwrites the reference."""
    return kind + "".join(f"~{k}-{v}" for k, v in sorted(knobs.items()) if v != defaults[k])


def knobs_of(scenario: str, defaults: dict[str, Any]) -> dict[str, Any]:
    changed = (part.partition("-") for part in scenario.split("~")[1:])
    return defaults | {key: type(defaults[key])(value) for key, _, value in changed}
