rule time_interfaces:
    output:
        STUDIES["speed"],
    log:
        "results/logs/speed.log",
    localrule: True
    threads: workflow.cores
    params:
        code=jobs.code_hash("mosaic.bench.studies.speed"),
        job=lambda w: dict(conversations=SETTINGS["conversations"], server=SERVER),
        files=sha256(repr(USER_FILES).encode()).hexdigest(),
    run:
        jobs.run("mosaic.bench.studies.speed:measure", log[0], output=output[0], **params.job)


for study in ("hard", "ablation", "peers", "speed", "locomo", "locomo_qa", "spot_check"):

    rule:
        name:
            study
        input:
            f"results/tables/{study}.md",
            [f"results/charts/{study}.svg"] if study in ("ablation", "peers") else [],
