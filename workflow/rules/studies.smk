rule time_interfaces:
    output:
        STUDIES["speed"],
    log:
        "results/logs/speed.log",
    localrule: True
    threads: workflow.cores
    params:
        code=code_hash("mosaic.bench.studies.speed"),
        job=lambda w: dict(conversations=SETTINGS["conversations"], server=PLAN.server),
        files=PLAN.files_hash,
    run:
        jobs.run("mosaic.bench.studies.speed:measure", log[0], output=output[0], **params.job)


for study in ("hard", "peers", "speed", "locomo", "locomo_qa", "spot_check"):

    rule:
        name:
            study
        input:
            f"results/tables/{study}.md",
            expand(rules.draw_study.output, study=study) if study == "peers" else [],
