"""The real workflow, on a copy of the project and a tiny config."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pandas as pd
import pytest
from builders import agent_run

from mosaic.bench.hashing import sources
from mosaic.cli import main

ROOT = Path(__file__).parents[2]
TINY = {
    "rounds": [100],
    "budgets": [2048],
    "heavy_budget": 2048,
    "strategies": ["none", "sliding", "batched", "masking", "mosaic"],
    "extra_strategies": ["mine:newest"],
    "caps": [2000],
    "agent_steps": 12,
    "fact_rounds": 60,
    "fact_cap": 1500,
    "horizon": 2048,
    "conversations": "chats",
}
TITLE = "<script>alert(1)</script> | *x*"


def snakemake(folder, *arguments, check=True, env=None):
    command = [
        sys.executable,
        "-m",
        "snakemake",
        *arguments,
        "--cores",
        "2",
        "--configfile",
        "tiny.json",
    ]
    env = os.environ | {"PYTHONPATH": str(folder)} | (env or {})
    run = subprocess.run(command, cwd=folder, env=env, text=True, capture_output=True)
    assert run.returncode == 0 or not check, run.stderr
    return run.stdout + run.stderr


def planned(folder, *arguments):
    """Rule -> how many jobs a run would start."""
    stats = snakemake(folder, *arguments, "--dry-run", "--quiet", "rules")
    counts = {rule: int(n) for rule, n in re.findall(r"^(\w+) +(\d+)$", stats, re.MULTILINE)}
    return {rule: n for rule, n in counts.items() if rule not in ("all", "total")}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for name in ("mosaic", "config", "workflow", "profiles"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "Snakefile", folder)
    (folder / "tiny.json").write_text(json.dumps(TINY))
    (folder / "mine.py").write_text(
        "from helper import KEEP\ndef newest(config):\n    return lambda all: all[-KEEP:]\n"
    )
    (folder / "helper.py").write_text("KEEP = 1\n")
    (folder / "chats").mkdir()
    (folder / "chats" / "run {1}.json").write_text(json.dumps(agent_run(20)))
    (folder / "chats" / "broken.json").write_text("{")
    chat = {"name": TITLE, "chat_messages": [{"sender": "human", "text": "Hi"}]}
    (folder / "chats" / "export.json").write_text(json.dumps([chat]))
    assert "broken.json" in snakemake(folder)
    return folder


def test_the_run_gives_tables_and_charts_and_then_has_nothing_to_do(project):
    sweep = pd.read_parquet(project / "results/tables/sweep.parquet")
    reference = sweep[sweep["scenario"] == "reference"]
    assert list(reference["facts_kept"]) == [5, 5]
    assert sweep.groupby("strategy")["pairs_intact"].all().to_dict()["mine:newest"] is False
    ours = sweep["strategy"].isin(["mosaic", "mosaic-no-model"])
    assert set(sweep.loc[ours, "false_quotes"]) == {0}
    assert sweep.loc[~ours, "false_quotes"].isna().all()
    assert len(list((project / "results/charts").glob("*.svg"))) == 7
    assert "Nothing to be done" in snakemake(project)


@pytest.mark.parametrize("mode", ["oneshot", "live"])
def test_the_reference_scenario_stays_near_its_published_ratio(project, mode):
    sweep = pd.read_parquet(project / "results/tables/sweep.parquet")
    (ratio,) = sweep.query("scenario == 'reference' and mode == @mode")["ratio"]
    assert ratio == pytest.approx(0.527, abs=0.04)


def test_the_simulated_arms_are_labelled_and_leave_no_run_record(project):
    arms = pd.read_parquet(project / "results/tables/arms.parquet")
    recall = arms[arms["needle_set"] == "standard"].set_index("arm")["recall"]
    assert set(arms["model"]) == {"simulated"}
    assert (recall["truncation"], recall["mosaic"], recall["chapters"]) == (0, 1, 1)
    assert not (project / "results/runs").exists()


def test_a_title_stays_text_in_the_page_and_the_tables(project):
    assert "&lt;script&gt;alert(1)" in (project / "results/report.html").read_text()
    assert (
        r"\<script\>alert(1)\</script\> \| \*x\*"
        in (project / "results/tables/sweep.md").read_text()
    )


def test_the_report_opens_as_analyze_ends_and_names_what_failed_to_load(project, capsys):
    main(["analyze", str(project / "chats"), "--budgets", "2000", "--json"])
    advice = json.loads(capsys.readouterr().out)["recommendation"]
    page = html.unescape((project / "results/report.html").read_text())
    opening = page[: page.index("<h2>")]
    assert "broken.json" in opening
    assert "Too short to reach this cap: 1." in opening
    for line in (advice["reason"], *advice["details"]):
        assert line in opening
    assert 'href="lost/conversations/index.html"' in opening
    assert "Cut 1," in (project / "results/lost/conversations/1.html").read_text()


def test_without_conversations_nothing_is_recommended_and_no_chart_is_empty(project, tmp_path):
    changes = {"conversations": None, "extra_strategies": [], "modes": ["oneshot"]}
    (tmp_path / "tiny.json").write_text(json.dumps(TINY | changes))
    snakemake(tmp_path, "--snakefile", project / "Snakefile")
    opening = (tmp_path / "results/report.html").read_text().partition("<h2>")[0]
    assert "recommends nothing" in opening and "keeps 5 of its 5 tagged facts" in opening
    assert "Too little data" not in opening and "mosaic.Config" not in opening
    chart = (tmp_path / "results/charts/cap-2000.svg").read_text()
    assert "Asks kept" in chart and "Answers kept" not in chart
    assert not (tmp_path / "results/charts/context_growth.svg").exists()


def test_a_job_that_dies_without_a_word_stops_the_run_and_says_so(project, tmp_path):
    (tmp_path / "tiny.json").write_text(json.dumps({"agent_steps": 2, "caps": [2000]}))
    (tmp_path / "dies.py").write_text("import os\ndef now(config):\n    os._exit(9)\n")
    arguments = "results/scores/agent/dies:now/s0.json", "--snakefile", project / "Snakefile"
    assert "ended with code 9" in snakemake(tmp_path, *arguments, check=False)


@pytest.mark.parametrize("setting", ["price_per_million=15", "floors={edits: 0.5}"])
def test_a_new_price_or_floor_only_writes_the_pages_again(project, setting):
    assert set(planned(project, "--config", setting)) == {"page", "show_losses"}


def test_the_own_target_takes_a_tilde_runs_nothing_synthetic_and_shows_peers_that_ran(
    project, tmp_path
):
    (tmp_path / "tiny.json").write_text(json.dumps(TINY | {"extra_strategies": []}))
    own = "--snakefile", project / "Snakefile", "--config", "conversations=~/chats"
    for target in ("results/scores/conversations/word-list/s0.json", "own"):
        snakemake(tmp_path, target, *own, env={"HOME": str(project)})
    assert os.listdir(tmp_path / "results/cells") == ["conversations"]  # noqa: PTH208
    assert not (tmp_path / "results/passes").exists()
    assert "<td>word-list</td>" in (tmp_path / "results/own.html").read_text()


class Files(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(404 if "gone" in self.path else 200)
        self.end_headers()
        self.wfile.write(self.path.encode())


def test_the_public_runs_are_downloaded_at_their_commits(project):
    rows = pd.read_csv(ROOT / "config/public_runs.tsv", sep="\t")
    first, second = (f"results/public_runs/{name}" for name in rows["name"][:2])
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        setting = f"public_runs_url=http://127.0.0.1:{server.server_port}"
        assert planned(project, "public_runs", "--config", setting)["download"] == len(rows)
        snakemake(project, first, "--config", setting)
        failure = snakemake(project, second, "--config", f"{setting}/gone", check=False)
        server.shutdown()
    assert (project / first).read_text() == "/{repository}/{commit}/{path}".format(**rows.iloc[0])
    assert ("404" in failure, (project / second).exists()) == (True, False)


def test_a_new_budget_builds_only_its_cells(project):
    assert planned(project, "--config", "budgets=[2048,4096]")["compress"] == 2


def test_any_cell_is_a_target(project):
    cell = "results/cells/reference~retention-0.5/mosaic/live/r70-b999-s3.json"
    assert planned(project, cell) == {"generate": 1, "compress": 1}


@pytest.mark.parametrize(
    ("file", "reruns", "spared"),
    [
        ("mosaic/notes/scoring.py", "compress", "generate"),
        ("mosaic/measure/score.py", "score", "compress"),
        ("mosaic/measure/text.py", "score", "compress"),
        ("mosaic/bench/recall/records.py", "grade", "arm"),
        ("mosaic/bench/report/charts.py", "draw", "score"),
        ("mosaic/bench/report/page.jinja", "page", "draw"),
        ("mine.py", "compress", "arm"),
        ("helper.py", "compress", "arm"),
        ("mosaic/bench/report/templates.jinja", "show_losses", "score"),
    ],
)
def test_a_code_change_reruns_only_what_depends_on_it(project, file, reruns, spared):
    path = project / file
    before = path.read_text()
    path.write_text(before + "\n")
    rules = planned(project)
    path.write_text(before)
    assert (reruns in rules, spared in rules) == (True, False)


@pytest.mark.parametrize(
    "module",
    sorted(
        set(
            re.findall(
                r'code_hash\(\s*"([\w.]+)"',
                "".join(map(Path.read_text, ROOT.glob("workflow/rules/*"))),
            )
        )
    ),
)
def test_a_rules_hash_covers_what_its_job_imports(module):
    if module.endswith("speed"):
        pytest.importorskip("pydantic_ai_harness")
    # The package's own __init__ would import the compressor for every job.
    program = (
        f"import sys, types; sys.modules['mosaic'] = m = types.ModuleType('mosaic');"
        f"m.__path__ = [{str(ROOT / 'mosaic')!r}]; import {module};"
        "print(*(m.__file__ for n, m in sys.modules.items() if n.startswith('mosaic.')), sep='\\n')"
    )
    imported = map(
        Path, subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    )
    used = {file for file in imported if file.name != "__init__.py"}
    if not any(file.stem == "loading" for file in sources(module)):
        # The markers' package brings every reader with it.
        used = {file for file in used if file.parent.name != "formats" or file.stem == "markers"}
    assert used <= sources(module)


def test_compressing_depends_on_no_scorer():
    files = sources("mosaic.bench.sweep.cell")
    assert {f.stem for f in files if f.parent.name == "measure"} == {
        "replay",
        "strategies",
        "foreign",
    }


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("budgets=[10]", "budgets"),
        ("retension=0.9", "retension"),
        ("model=x", "base_url and model"),
        ("strategies=[nope]", "'nope' cannot be loaded"),
        ("conversations=nowhere", "nowhere does not exist"),
    ],
)
def test_a_bad_config_stops_before_any_job(project, setting, cause):
    output = snakemake(project, "--config", setting, check=False)
    assert (cause in output, "Job stats" in output) == (True, False)


def test_another_workflow_can_use_this_one_as_a_module(project, tmp_path):
    (tmp_path / "tiny.json").write_text("{}")
    (tmp_path / "Snakefile").write_text(
        f"module bench:\n    snakefile: {str(project / 'Snakefile')!r}\n"
        "    config: {'needles': 2}\n\n"
        "use rule * from bench as bench_*\n"
    )
    arm = "results/passes/simulated/1/standard-h1024/mosaic.json"
    snakemake(tmp_path, arm)
    assert json.loads((tmp_path / arm).read_text())["needles"] == 2


class Server(BaseHTTPRequestHandler):
    """Repeats the needles that it is shown, refuses to summarise, and says that it is busy."""

    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'[{"id": 0, "is_processing": true}]' * (self.path == "/slots"))

    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"]
        text = " ".join(message["content"] for message in messages)
        self.server.openings.append(messages[0]["content"])
        answer = " ".join(re.findall(r"number \d+ and its owner is \w+", text)) or "No idea."
        choice = {"message": {"role": "assistant", "content": answer}, "finish_reason": "stop"}
        refused = "Summarise" in text
        body = (
            {"error": {"message": "no"}}
            if refused
            else {"choices": [choice], "usage": {"prompt_tokens": len(text) // 4}}
        )
        self.send_response(400 if refused else 200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


def test_a_real_pass_shows_failures_resumes_and_leaves_a_record_without_the_key(project, tmp_path):
    folder = shutil.copytree(project, tmp_path / "copy")
    with ThreadingHTTPServer(("127.0.0.1", 0), Server) as server:
        server.openings = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        real = "--config", f"base_url=http://127.0.0.1:{server.server_port}/v1", "model=mock"
        for target in (
            "results/passes/real/1/standard-h2048/chapters.json",
            "results/tables/arms.md",
        ):
            snakemake(folder, target, *real, env={"MOSAIC_API_KEY": "sk-very-secret"})
        server.shutdown()
    assert (len(server.openings), len(set(server.openings))) == (12, 10)
    arms = (
        pd.read_parquet(folder / "results/tables/arms.parquet")
        .query("needle_set == 'standard'")
        .set_index("arm")
    )
    assert arms.loc["mosaic", "recall"] == 1
    assert pd.isna(arms.loc["llm-summarize", "recall"]) and arms["tokens_cached"].isna().all()
    assert "failed: " in (folder / "results/tables/arms.md").read_text()
    assert "reported other work" in (folder / "results/tables/arms.md").read_text()
    (record,) = (folder / "results/runs").iterdir()
    assert json.loads(record.read_text())["model"] == "mock"
    assert not any(
        b"sk-very-secret" in file.read_bytes() for file in folder.rglob("*") if file.is_file()
    )
    assert planned(folder, "results/tables/arms.md", *real, "fresh=True")["arm"] == 10


@pytest.fixture
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Server) as server:
        server.openings = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server, f"base_url=http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def test_a_summarising_strategy_uses_the_real_model_when_there_is_one(project, tmp_path, model):
    server, base_url = model
    (tmp_path / "tiny.json").write_text(json.dumps({"caps": [1000], "agent_steps": 12}))
    scores = "results/scores/agent/summarise/s0.json"
    snakemake(tmp_path, scores, "-s", project / "Snakefile", "--config", base_url, "model=mock")
    (row,) = json.loads((tmp_path / scores).read_text())["sweep"]
    assert (row["summariser"], row["summariser_calls"]) == ("mock", len(server.openings))


def test_the_spot_check_runs_by_rounds_and_under_a_cap(project, tmp_path, model):
    (tmp_path / "tiny.json").write_text("{}")
    arguments = "spot_check", "-s", project / "Snakefile", "--config", model[1]
    snakemake(tmp_path, *arguments, env={"DEEPSEEK_MODEL": "mock"})
    rows = pd.read_parquet(tmp_path / "results/tables/spot_check.parquet")
    real = rows[rows["summariser"] == "mock"]
    assert list(real["cut_by"]) == ["rounds", "cap"]
    assert (real["tokens_out"] < real["tokens_in"]).all() and real["pairs_intact"].all()
    assert real["calls"].sum() == len(model[0].openings) > 0
