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
