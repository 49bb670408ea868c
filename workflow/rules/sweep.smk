rule generate:
    output:
        SOURCE,
    log:
        "results/logs/generate/{scenario}-r{rounds}-s{seed}.log",
    wildcard_constraints:
        scenario=r"(?:reference|chat)(?:~[\w.-]+)*|hard|agent",
    params:
        code=jobs.code_hash("mosaic.bench.sweep.generate"),
        job=lambda w: dict(
            kind=kind_of(w), rounds=int(w.rounds), seed=int(w.seed), knobs=generator_knobs(w)
        ),
    run:
        jobs.run("mosaic.bench.sweep.generate:generate", log[0], output=output[0], **params.job)


if REAL:

    rule collect:
        output:
            expand(SOURCE, scenario=REAL, rounds=range(BATCHES), seed=0),
        log:
            "results/logs/collect.log",
        params:
            code=jobs.code_hash("mosaic.bench.sweep.collect"),
            path=lambda w: SETTINGS["conversations"],
            # Not an input: Snakemake would read braces in a file's name as wildcards.
            files=sha256(repr(USER_FILES).encode()).hexdigest(),
        run:
            jobs.run("mosaic.bench.sweep.collect:collect", log[0], outputs=output, path=params.path)


rule compress:
    input:
        SOURCE,
    output:
        CELL,
    log:
        "results/logs/compress/{scenario}-{strategy}-{mode}-r{rounds}-b{budget}-s{seed}.log",
    params:
        code=compressor_code,
        job=lambda w: dict(
            kind=kind_of(w),
            strategy=w.strategy,
            mode=w.mode,
            budget=int(w.budget),
            seed=int(w.seed),
            retention=names.knobs_of(w.scenario, KNOBS)["retention"],
            counter=counter_of(w),
        ),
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
        lambda w: [cell["path"] for cell in cells_of(w)],
    output:
        SCORES,
    log:
        "results/logs/score/{scenario}-{strategy}-s{seed}.log",
    params:
        code=jobs.code_hash("mosaic.bench.sweep.scoring"),
        job=lambda w: dict(
            cells=cells_of(w), kind=kind_of(w), counter=counter_of(w), prices=SETTINGS["prices"]
        ),
    run:
        jobs.run("mosaic.bench.sweep.scoring:score", log[0], output=output[0], **params.job)
