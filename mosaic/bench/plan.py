"""What the settings ask for: the files of each study, and the arguments of each job."""

import csv
from collections.abc import Iterable
from hashlib import sha256
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mosaic.bench.hashing import code_hash
from mosaic.bench.recall import passes
from mosaic.bench.settings import Settings
from mosaic.bench.sweep import names
from mosaic.errors import ConfigError
from mosaic.formats import files
from mosaic.measure.strategies import BUILT_IN

SOURCE = "results/conversations/{scenario}/r{rounds}-s{seed}.json"
CELL = "results/cells/{scenario}/{strategy}/{mode}/r{rounds}-b{budget}-s{seed}.json"
SCORES = "results/scores/{scenario}/{strategy}/s{seed}.json"
INTAKE = "results/conversations/intake.json"
BATCH_BYTES, MOST_BATCHES = 8_000_000, 64
DEADLINE_S = 900
SPOT_CHECK_ROUNDS = 100
_KNOBS = ("tool_share", "reasoning_share", "fact_every", "retention")

Job = dict[str, Any]


class Plan:
    def __init__(self, settings: Settings, defaults: Settings) -> None:
        self.settings, self.counter = settings, settings["counter"] or "estimate"
        self._knobs = {key: defaults[key] for key in _KNOBS}
        self.reference = self._scenario("reference")
        self.has_own = bool(settings["conversations"])

        found = files(settings["conversations"]) if self.has_own else []
        stats = {file.absolute(): file.stat() for file in found if file.exists()}
        stamps = [(file, stat.st_size, stat.st_mtime_ns) for file, stat in stats.items()]
        self.files_hash = sha256(repr(stamps).encode()).hexdigest()
        size = sum(stat.st_size for stat in stats.values())
        self.batches = min(1 + size // BATCH_BYTES, MOST_BATCHES)

        self.server = settings["base_url"] and {
            "base_url": settings["base_url"],
            "model": settings["model"],
            "deadline_s": DEADLINE_S,
            **settings["model_options"],
        }
        folder = Path("results/passes", "real" if self.server else "simulated")
        self.this_pass = folder / str(passes.current(folder, fresh=settings["fresh"]))
        horizon = settings["horizon"]
        self.horizons = horizon if isinstance(horizon, list) else [horizon]
        self.recall_budget = settings["recall_budget"] or max(90 * settings["needles"], 400)
        self.judged = names.OWN if self.has_own else "agent"
        self.terms = {key: settings[key] for key in ("floors", "price_per_million")}
        self.reported = ["sweep", "arms", *(["locomo"] if settings["locomo"] else [])]

    def studies(self) -> dict[str, list[str]]:
        """The score files of each study."""
        settings = self.settings
        strategies = [*settings["strategies"], *settings["extra_strategies"]]
        on_hard = [*strategies, "mosaic-no-model"]
        own = self.judged_scores() if self.has_own else []
        capped = [self._scenario("chat"), "hard", "agent", *[names.OWN] * self.has_own]
        return {
            "sweep": _scores([self.reference], ["mosaic"], settings["seeds"])
            + _scores(["agent"], self.strategies("agent"))
            + own
            + _scores(["hard"], self.strategies("hard", "mosaic-no-model")),
            "own": own,
            "hard": _scores(["hard"], on_hard, range(settings["hard_seeds"])),
            "peers": _scores(capped, ["none", *names.PEERS, "mosaic"]),
            "arms": [str(self.this_pass / passes.GRADED)],
            **{
                study: [f"results/scores/{study}.json"]
                for study in ("spot_check", "locomo", "locomo_qa", "speed")
            },
        }

    def cap_charts(self) -> list[str]:
        return [f"cap-{cap}" for cap in sorted(self.settings["caps"])]

    def charts(self) -> list[str]:
        """Those of the report that have something to show."""
        settings = self.settings
        has_facts = max(settings["rounds"]) >= settings["fact_every"] // 2
        return [
            *self.cap_charts(),
            "main_table",
            *["budget_sensitivity", "retention_by_age"] * has_facts,
            *["context_growth"] * ("live" in settings["modes"]),
            "token_mix",
            "recall_arms",
        ]

    def strategies(self, scenario: str, *more: str) -> list[str]:
        """Those in the settings, and the peers that have been run and could be run again."""
        ran = [
            peer
            for peer in names.PEERS
            if Path(*_scores([scenario], [peer])).exists() and find_spec(names.library_of(peer))
        ]
        asked = [*self.settings["strategies"], *self.settings["extra_strategies"], *more]
        return list(dict.fromkeys([*asked, *ran]))

    def judged_scores(self) -> list[str]:
        """Those of the user's conversations, or without any, of the synthetic agent run."""
        return _scores([self.judged], self.strategies(self.judged))

    def judged_cells(self) -> list[Job]:
        scenario = self.judged
        return [
            cell for name in self.strategies(scenario) for cell in self.cells(scenario, name, "0")
        ]

    def public_runs(self, manifest: str) -> dict[str, str]:
        """Each run's address, by the name of its file."""
        root = self.settings["public_runs_url"].rstrip("/")
        rows = csv.DictReader(Path(manifest).read_text().splitlines(), delimiter="\t")
        return {
            r["name"]: f"{root}/{r['repository']}/{r['commit']}/{quote(r['path'])}" for r in rows
        }

    def required(self, key: str) -> Any:
        if not self.settings[key]:
            raise ConfigError(f"this target needs --config {key}=...")
        return self.settings[key]

    def locomo_file(self) -> list[str]:
        """Empty if it is to be downloaded."""
        source = self.settings["locomo"]
        return [source] if source and "://" not in source else []

    def spot_check_source(self) -> str:
        if self.has_own:
            return SOURCE.format(scenario=names.OWN, rounds=0, seed=0)
        scenario = "hard" if self.settings["spot_check_scenario"] == "hard" else self.reference
        return SOURCE.format(scenario=scenario, rounds=SPOT_CHECK_ROUNDS, seed=0)

    def generation(self, scenario: str, rounds: str, seed: str) -> Job:
        knobs = names.knobs_of(scenario, self._knobs)
        del knobs["retention"]
        return {"kind": _kind(scenario), "rounds": int(rounds), "seed": int(seed), "knobs": knobs}

    def compression(self, scenario: str, strategy: str, mode: str, budget: str, seed: str) -> Job:
        return {
            "kind": _kind(scenario),
            "strategy": strategy,
            "mode": mode,
            "budget": int(budget),
            "seed": int(seed),
            "retention": names.knobs_of(scenario, self._knobs)["retention"],
            "counter": self._counter(scenario),
            "server": self.server if _summarises(_kind(scenario), strategy) else None,
        }

    def scoring(self, scenario: str, strategy: str, seed: str) -> Job:
        return {
            "cells": self.cells(scenario, strategy, seed),
            "kind": _kind(scenario),
            "counter": self._counter(scenario),
            "prices": self.settings["prices"],
        }

    def cells(self, scenario: str, strategy: str, seed: str) -> list[Job]:
        """For the user's conversations, `rounds` in a path numbers the batch."""
        settings = self.settings
        budgets = sorted({*settings["budgets"], settings["heavy_budget"]})
        with_facts = ["live"], [settings["fact_rounds"]], [settings["fact_cap"]]
        axes: dict[str, tuple[Iterable[Any], ...]] = {
            "reference": (settings["modes"], settings["rounds"], budgets),
            "chat": with_facts,
            "hard": with_facts,
            "agent": (["live"], [settings["agent_steps"]], settings["caps"]),
            names.OWN: (["live"], range(self.batches), settings["caps"]),
        }
        named = {"scenario": scenario, "strategy": strategy, "seed": int(seed)}
        keys = (
            named | {"mode": mode, "rounds": rounds, "budget": budget}
            for mode, rounds, budget in product(*axes[_kind(scenario)])
        )
        return [{"source": SOURCE.format(**k), "path": CELL.format(**k), "key": k} for k in keys]

    def _counter(self, scenario: str) -> str:
        is_published = _kind(scenario) == "reference" and not self.settings["counter"]
        return "published" if is_published else self.counter

    def _scenario(self, kind: str) -> str:
        return names.scenario_name(kind, {key: self.settings[key] for key in _KNOBS}, self._knobs)


def compressor_code(strategy: str) -> str:
    target = names.target_of(strategy)
    return code_hash("mosaic.bench.sweep.cell", *([] if target in BUILT_IN else [target]))


def _summarises(kind: str, strategy: str) -> bool:
    """Whether a cell may call a real model. `reference` tests the library alone."""
    if strategy == "mosaic":
        return kind in ("hard", "chat")
    return strategy not in names.WITHOUT_A_MODEL


def _kind(scenario: str) -> str:
    return scenario.partition("~")[0]


def _scores(scenarios: list[str], strategies: list[str], seeds: Iterable[int] = (0,)) -> list[str]:
    return [
        SCORES.format(scenario=scenario, strategy=strategy, seed=seed)
        for scenario, strategy, seed in product(scenarios, dict.fromkeys(strategies), seeds)
    ]
