rule tabulate:
    input:
        lambda w: STUDIES[w.study],
    output:
        parquet="results/tables/{study}.parquet",
        markdown="results/tables/{study}.md",
    log:
        "results/logs/tables/{study}.log",
    wildcard_constraints:
        study="|".join(STUDIES),
    params:
        code=code_hash("mosaic.bench.report.tables"),
        job=lambda w: dict(study=w.study, heavy_budget=SETTINGS["heavy_budget"]),
    run:
        jobs.run(
            "mosaic.bench.report.tables:write_tables",
            log[0],
            inputs=input,
            **output,
            **params.job,
        )


rule draw:
    input:
        STUDIES["sweep"] + STUDIES["arms"],
    output:
        expand("results/charts/{chart}.svg", chart=PLAN.charts()),
    log:
        "results/logs/charts.log",
    params:
        code=code_hash("mosaic.bench.report.charts"),
        job=dict(heavy_budget=SETTINGS["heavy_budget"]),
    run:
        jobs.run(
            "mosaic.bench.report.charts:draw",
            log[0],
            inputs=input,
            outputs=output,
            **params.job,
        )


use rule draw as draw_study with:
    input:
        lambda w: STUDIES[w.study],
    output:
        expand("results/charts/{{study,own|peers}}/{chart}.svg", chart=PLAN.cap_charts()),
    log:
        "results/logs/charts-{study}.log",


rule show_losses:
    input:
        PLAN.judged_scores(),
    output:
        directory(f"results/lost/{PLAN.judged}"),
    log:
        "results/logs/lost.log",
    params:
        code=code_hash("mosaic.bench.report.lost"),
        job=lambda w: dict(cells=PLAN.judged_cells(), counter=PLAN.counter, terms=PLAN.terms),
    run:
        jobs.run(
            "mosaic.bench.report.lost:write_lost",
            log[0],
            inputs=input,
            output=output[0],
            **params.job,
        )


rule page:
    input:
        scores=[path for study in PLAN.reported for path in STUDIES[study]],
        charts=rules.draw.output,
        tables=expand("results/tables/{study}.md", study=PLAN.reported),
        intake=[INTAKE] if PLAN.has_own else [],
        lost=rules.show_losses.output,
    output:
        "results/report.html",
    log:
        "results/logs/page.log",
    params:
        code=code_hash("mosaic.bench.report.page"),
        records=passes.earlier_records(PLAN.this_pass),
        job=dict(heavy_budget=SETTINGS["heavy_budget"], prices=SETTINGS["prices"], terms=PLAN.terms),
    run:
        jobs.run(
            "mosaic.bench.report.page:write_page",
            log[0],
            inputs=input.scores,
            charts=input.charts,
            intake=input.intake,
            output=output[0],
            **params.job,
        )
