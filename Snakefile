from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/sweep.smk"
include: "workflow/rules/recall.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/studies.smk"
include: "workflow/rules/own.smk"
include: "workflow/rules/public_runs.smk"


rule all:
    default_target: True
    input:
        "results/report.html",
