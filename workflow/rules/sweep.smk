rule generate:
    output:
        SOURCE,
    log:
        "results/logs/generate/{scenario}-r{rounds}-s{seed}.log",
    wildcard_constraints:
        scenario=r"(?:reference|chat)(?:~[\w.-]+)*|hard|agent",
    # The scheduler starts the jobs with the largest input first, once those inputs exist.
    priority: 1
    params:
        code=code_hash("mosaic.bench.sweep.generate"),
        job=lambda w: PLAN.generation(w.scenario, w.rounds, w.seed),
    run:
        jobs.run("mosaic.bench.sweep.generate:generate", log[0], output=output[0], **params.job)


if PLAN.has_own:

    rule collect:
        output:
            outputs=expand(SOURCE, scenario=OWN, rounds=range(PLAN.batches), seed=0),
            intake=INTAKE,
        log:
            "results/logs/collect.log",
        params:
            code=code_hash("mosaic.bench.sweep.collect"),
            path=lambda w: SETTINGS["conversations"],
            # Not an input: Snakemake would read braces in a file's name as wildcards.
            files=PLAN.files_hash,
        run:
            jobs.run("mosaic.bench.sweep.collect:collect", log[0], **output, path=params.path)


rule compress:
    input:
        SOURCE,
    output:
        CELL,
    log:
        "results/logs/compress/{scenario}-{strategy}-{mode}-r{rounds}-b{budget}-s{seed}.log",
    params:
        code=lambda w: compressor_code(w.strategy),
        job=lambda w: PLAN.compression(w.scenario, w.strategy, w.mode, w.budget, w.seed),
    run:
        jobs.run(
            "mosaic.bench.sweep.cell:compress",
            log[0],
            source=input[0],
            output=output[0],
            **params.job,
        )


rule score:
    input:
        lambda w: [cell["path"] for cell in PLAN.cells(w.scenario, w.strategy, w.seed)],
    output:
        SCORES,
    log:
        "results/logs/score/{scenario}-{strategy}-s{seed}.log",
    params:
        code=code_hash("mosaic.bench.sweep.scoring"),
        job=lambda w: PLAN.scoring(w.scenario, w.strategy, w.seed),
    run:
        jobs.run("mosaic.bench.sweep.scoring:score", log[0], output=output[0], **params.job)
