PUBLIC_RUNS = PLAN.public_runs(workflow.source_path("../../config/public_runs.tsv"))


rule download:
    output:
        "results/public_runs/{name}",
    log:
        "results/logs/download/{name}.log",
    localrule: True
    params:
        url=lambda w: PUBLIC_RUNS[w.name],
    run:
        jobs.run("mosaic.bench.sweep.download:download", log[0], url=params.url, output=output[0])


rule public_runs:
    input:
        expand(rules.download.output, name=PUBLIC_RUNS),
