use rule page as own_page with:
    input:
        scores=STUDIES["own"],
        charts=expand(rules.draw_study.output, study="own"),
        tables="results/tables/own.md",
        intake=[INTAKE],
        lost=rules.show_losses.output,
    output:
        "results/own.html",
    log:
        "results/logs/own.log",


rule own:
    input:
        lambda w: PLAN.required("conversations") and "results/own.html",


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
