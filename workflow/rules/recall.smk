ARM = str(Path(PLAN.this_pass, "{needle_set}-h{horizon}", "{arm}.json"))
# A job that is timed takes every core of the machine that runs Snakemake, so nothing runs beside it.
ALONE = workflow.cores if PLAN.server else 1


rule arm:
    output:
        ARM,
    log:
        "results/logs/arms/{needle_set}-h{horizon}-{arm}.log",
    localrule: True
    threads: ALONE
    params:
        code=code_hash("mosaic.bench.recall.arms"),
        job=lambda w: dict(
            arm=w.arm,
            needle_set=w.needle_set,
            horizon=int(w.horizon),
            needles=SETTINGS["needles"],
            seed=SETTINGS["seeds"][0],
            budget=PLAN.recall_budget,
            counter=PLAN.counter,
            server=PLAN.server,
        ),
    run:
        jobs.run("mosaic.bench.recall.arms:run", log[0], output=output[0], **params.job)


rule grade:
    input:
        expand(
            ARM,
            needle_set=["standard", "prose"],
            horizon=PLAN.horizons,
            arm=["truncation", "llm-summarize", "chapters", "mosaic", "full"],
        ),
    output:
        STUDIES["arms"],
    log:
        "results/logs/grade.log",
    localrule: True
    params:
        code=code_hash("mosaic.bench.recall.records"),
        settings={
            **{key: SETTINGS[key] for key in ("model", "model_options", "horizon", "needles")},
            "seed": SETTINGS["seeds"][0],
            "recall_budget": PLAN.recall_budget,
            "counter": PLAN.counter,
        },
    run:
        jobs.run(
            "mosaic.bench.recall.records:grade",
            log[0],
            inputs=input,
            output=output[0],
            settings=params.settings,
        )


rule run_spot_check:
    input:
        PLAN.spot_check_source(),
    output:
        STUDIES["spot_check"],
    log:
        "results/logs/spot_check.log",
    localrule: True
    threads: ALONE
    params:
        code=code_hash("mosaic.bench.recall.spot_check"),
        job=lambda w: dict(
            server=PLAN.required("base_url") and PLAN.server,
            max_tokens=SETTINGS["spot_check_cap"],
            window=SETTINGS["spot_check_window"],
            counter=PLAN.counter,
        ),
    run:
        jobs.run(
            "mosaic.bench.recall.spot_check:spot_check",
            log[0],
            source=input[0],
            output=output[0],
            **params.job,
        )


rule search_locomo:
    input:
        PLAN.locomo_file(),
    output:
        STUDIES["locomo"],
    log:
        "results/logs/locomo.log",
    params:
        code=code_hash("mosaic.bench.recall.evidence"),
        job=lambda w: dict(
            source=PLAN.required("locomo"),
            budgets=SETTINGS["locomo_budgets"],
            counter=PLAN.counter,
        ),
    run:
        jobs.run(
            "mosaic.bench.recall.evidence:evidence_recall",
            log[0],
            output=output[0],
            **params.job,
        )


rule answer_locomo:
    input:
        PLAN.locomo_file(),
    output:
        STUDIES["locomo_qa"],
    log:
        "results/logs/locomo_qa.log",
    localrule: True
    threads: ALONE
    params:
        code=code_hash("mosaic.bench.recall.evidence"),
        job=lambda w: dict(
            source=PLAN.required("locomo"),
            server=PLAN.required("base_url") and PLAN.server,
            questions=SETTINGS["locomo_questions"],
            budget=1000,
            counter=PLAN.counter,
        ),
    run:
        jobs.run(
            "mosaic.bench.recall.evidence:answer_questions",
            log[0],
            output=output[0],
            **params.job,
        )
