from copy import deepcopy
from hashlib import sha256
from itertools import product
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator
from snakemake.exceptions import WorkflowError
from snakemake.utils import update_config

from mosaic.bench import jobs
from mosaic.bench.recall import passes
from mosaic.bench.sweep import names
from mosaic.errors import MosaicError
from mosaic.formats import files
from mosaic.measure.strategies import BUILT_IN, find


def read_yaml(relative_path):
    return yaml.safe_load(Path(workflow.source_path(relative_path)).read_text())


def checked(settings, schema):
    """Snakemake's own `validate` would echo a bad value, and base_url may hold a key."""
    for error in Draft202012Validator(schema).iter_errors(settings):
        secret = list(error.path) == ["base_url"]
        fault = "use http(s)://host/path, with no key in it" if secret else error.message
        raise WorkflowError(f"config {error.json_path[2:]}: {fault}")
    if bool(settings["base_url"]) != bool(settings["model"]):
        raise WorkflowError("config: set base_url and model together")
    if settings["conversations"] and not Path(settings["conversations"]).exists():
        raise WorkflowError(f"config conversations: {settings['conversations']} does not exist")
    for strategy in settings["strategies"] + settings["extra_strategies"]:
        try:
            find(names.target_of(strategy))
        except MosaicError as error:
            raise WorkflowError(f"config strategies: {error}")
    return settings


def merged(defaults, overrides):
    settings = deepcopy(defaults)
    update_config(settings, overrides)
    # Values nested in --config arrive as strings.
    nested = ("prices", "model_options", "rounds", "budgets", "seeds", "caps", "horizon")
    for key in (*nested, "locomo_budgets"):
        settings[key] = typed(settings[key])
    return settings


def typed(value):
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    return yaml.safe_load(value) if isinstance(value, str) else value


jobs.allow_local_modules()
DEFAULTS = read_yaml("../../config/config.yaml")
SETTINGS = checked(merged(DEFAULTS, config), read_yaml("../schemas/config.schema.yaml"))
COUNTER = SETTINGS["counter"] or "estimate"
KNOBS = {k: DEFAULTS[k] for k in ("tool_share", "reasoning_share", "fact_every", "retention")}
CHOSEN_KNOBS = {key: SETTINGS[key] for key in KNOBS}
REFERENCE = names.scenario_name("reference", CHOSEN_KNOBS, KNOBS)
STRATEGIES = list(dict.fromkeys(SETTINGS["strategies"] + SETTINGS["extra_strategies"]))
REAL = ["conversations"] if SETTINGS["conversations"] else []
USER_FILES = {
    file.absolute(): (file.stat().st_size, file.stat().st_mtime_ns)
    for file in (files(SETTINGS["conversations"]) if REAL else [])
    if file.exists()
}
BATCHES = min(1 + sum(size for size, _ in USER_FILES.values()) // 8_000_000, 64)

SOURCE = "results/conversations/{scenario}/r{rounds}-s{seed}.json"
CELL = "results/cells/{scenario}/{strategy}/{mode}/r{rounds}-b{budget}-s{seed}.json"
SCORES = "results/scores/{scenario}/{strategy}/s{seed}.json"


onstart:
    jobs.precompile()


wildcard_constraints:
    scenario=r"[\w.~-]+",
    strategy=r"[\w.:-]+",
    mode="oneshot|live",
    rounds=r"\d+",
    budget=r"\d+",
    seed=r"\d+",


def kind_of(wildcards):
    return wildcards.scenario.partition("~")[0]


def counter_of(wildcards):
    published = kind_of(wildcards) == "reference" and not SETTINGS["counter"]
    return "published" if published else COUNTER


def generator_knobs(wildcards):
    knobs = names.knobs_of(wildcards.scenario, KNOBS)
    return {key: value for key, value in knobs.items() if key != "retention"}


def compressor_code(wildcards):
    target = names.target_of(wildcards.strategy)
    return jobs.code_hash("mosaic.bench.sweep.cell", *([] if target in BUILT_IN else [target]))


def cells_of(wildcards):
    """For the user's conversations, `rounds` in a path numbers the batch."""
    budgets = sorted({*SETTINGS["budgets"], SETTINGS["heavy_budget"]})
    with_facts = (["live"], [SETTINGS["fact_rounds"]], [SETTINGS["fact_cap"]])
    axes = {
        "reference": (SETTINGS["modes"], SETTINGS["rounds"], budgets),
        "chat": with_facts,
        "hard": with_facts,
        "agent": (["live"], [SETTINGS["agent_steps"]], SETTINGS["caps"]),
        "conversations": (["live"], range(BATCHES), SETTINGS["caps"]),
    }
    cells = []
    for mode, rounds, budget in product(*axes[kind_of(wildcards)]):
        key = dict(wildcards, mode=mode, rounds=rounds, budget=budget, seed=int(wildcards.seed))
        cells.append({"source": SOURCE.format(**key), "path": CELL.format(**key), "key": key})
    return cells


def scores(scenarios, strategies, seeds=(0,)):
    return expand(SCORES, scenario=scenarios, strategy=strategies, seed=seeds)


SERVER = SETTINGS["base_url"] and {
    "base_url": SETTINGS["base_url"],
    "model": SETTINGS["model"],
    "deadline_s": 900,
    **SETTINGS["model_options"],
}
PASSES = Path("results/passes/real" if SERVER else "results/passes/simulated")
PASS = f"{PASSES}/{passes.current(PASSES, fresh=SETTINGS['fresh'])}"
HORIZONS = SETTINGS["horizon"] if isinstance(SETTINGS["horizon"], list) else [SETTINGS["horizon"]]
RECALL_BUDGET = SETTINGS["recall_budget"] or max(90 * SETTINGS["needles"], 400)


def required(key):
    if not SETTINGS[key]:
        raise WorkflowError(f"this target needs --config {key}=...")
    return SETTINGS[key]


def local_file(source):
    return [source] if source and "://" not in source else []


HARD_STRATEGIES = [*STRATEGIES, "mosaic-no-model"]
CHAT = names.scenario_name("chat", CHOSEN_KNOBS, KNOBS)
STUDIES = {
    "sweep": scores([REFERENCE], ["mosaic"], SETTINGS["seeds"])
    + scores(["agent", *REAL], STRATEGIES)
    + scores(["hard"], HARD_STRATEGIES),
    "hard": scores(["hard"], HARD_STRATEGIES, range(SETTINGS["hard_seeds"])),
    "ablation": scores(["agent", *REAL], ["mosaic", *names.ABLATIONS])
    + scores(["hard"], ["mosaic-no-model", *names.ABLATIONS]),
    "peers": scores([CHAT, "hard", "agent", *REAL], ["none", *names.PEERS, "mosaic"]),
    "arms": [f"{PASS}/{passes.GRADED}"],
    **{
        study: [f"results/scores/{study}.json"]
        for study in ("spot_check", "locomo", "locomo_qa", "speed")
    },
}
CHARTS = [
    *("main_table", "budget_sensitivity", "context_growth", "retention_by_age", "token_mix"),
    *("budget_freeze", "coverage_by_budget", "coverage_by_cost", "recall_arms"),
]
REPORTED = ["sweep", "arms", *(["locomo"] if SETTINGS["locomo"] else [])]
