from pathlib import Path

import yaml
from snakemake.exceptions import WorkflowError

from mosaic.bench import jobs
from mosaic.bench.hashing import code_hash
from mosaic.bench.plan import CELL, INTAKE, SCORES, SOURCE, Plan, compressor_code
from mosaic.bench.recall import passes
from mosaic.bench.settings import checked, merged
from mosaic.bench.sweep.names import OWN
from mosaic.errors import ConfigError


def read_yaml(relative_path):
    return yaml.safe_load(Path(workflow.source_path(relative_path)).read_text())


jobs.allow_local_modules()
DEFAULTS = read_yaml("../../config/config.yaml")
try:
    SETTINGS = checked(merged(DEFAULTS, config), read_yaml("../schemas/config.schema.yaml"))
except ConfigError as error:
    raise WorkflowError(str(error))
PLAN = Plan(SETTINGS, DEFAULTS)
STUDIES = PLAN.studies()


wildcard_constraints:
    scenario=r"[\w.~-]+",
    strategy=r"[\w.:-]+",
    mode="oneshot|live",
    rounds=r"\d+",
    budget=r"\d+",
    seed=r"\d+",
