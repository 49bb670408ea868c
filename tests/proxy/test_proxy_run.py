"""`mosaic run` and `mosaic mcp`, with small programs that stand where an agent would."""

import json
import os
import pty
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from provider_rules import extends
from proxy_harness import MOSAIC, growing, over_mcp, request
from stores import PASSWORD

from mosaic import Archive
from mosaic.cli import main
from mosaic.proxy.index import Place
from mosaic.proxy.records import Records

# Named claude, it takes the proxy's URL and the tools' command from where Claude Code does.
AGENT = f"""#!{sys.executable}
import json, os, sys, urllib.request
options = dict(word.split("=", 1) for word in sys.argv[1:])
url = json.load(open(options["--settings"]))["env"]["ANTHROPIC_BASE_URL"]
for body in json.load(sys.stdin):
    headers = {{"x-api-key": str(os.getpid())}}
    data = json.dumps(body).encode()
    urllib.request.urlopen(urllib.request.Request(url + "/v1/messages", data, headers))
print(options.get("--mcp-config", "null"))
"""
WAITS = "import signal, sys; {}; print('ready', flush=True); signal.pause()"


@pytest.fixture
def env(tmp_path):
    return {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}


@pytest.fixture
def run(env, provider, tmp_path):
    def launch(*words, typed="", **variables):
        command = [*MOSAIC, "run", "--upstream", provider.url, *map(str, words)]
        options = {"capture_output": True, "text": True, "cwd": tmp_path, "timeout": 60}
        return subprocess.run(command, env=env | variables, input=typed, **options)

    return launch


@pytest.fixture
def agent(run, tmp_path):
    """Sends the bodies in one run, and gives the arguments of its `mosaic mcp`."""
    (tmp_path / "claude").write_text(AGENT)
    (tmp_path / "claude").chmod(0o700)

    def send(bodies, *flags):
        flags = "--max-tokens", 5000, "--archive", tmp_path / "a.db", *flags
        done = run(*flags, "--", "./claude", typed=json.dumps(bodies))
        assert done.returncode == 0, done.stderr
        arguments = json.loads(done.stdout)["mcpServers"]["mosaic"]["args"]
        return arguments[arguments.index("mcp") + 1 :]

    return send


def search(word):
    return "search_history", {"query": word}


def read(ref):
    return "read_history", {"ref": ref}


def test_the_client_has_the_streams_and_the_exit_code(run, tmp_path):
    done = run(
        "--", "sh", "-c", 'cat; echo "$@"; exit 7', "-", "--dry-run", "--", "a b", typed="in\n"
    )
    assert (done.returncode, done.stdout) == (7, "in\n--dry-run -- a b\n")
    assert "no request came through" in done.stderr
    (archive,) = tmp_path.rglob("archive.db")
    assert f"the archive is {archive}, kept for 30 days" in done.stderr


def test_any_command_gets_the_variables_and_a_summary(run, provider, tmp_path):
    source = """import json, os, sys, openai, anthropic
chat, messages = json.load(sys.stdin)
openai.OpenAI(api_key="k").chat.completions.create(**chat)
anthropic.Anthropic(api_key="k").messages.create(max_tokens=9, **messages)
assert "MOSAIC_SUMMARISER_KEY" not in os.environ"""
    bodies = json.dumps([request(shape, *["job"] * 40) for shape in ("chat", "anthropic")])
    words = "--no-archive", "--max-tokens", 5000, "--", sys.executable, "-c", source
    done = run(*words, typed=bodies, MOSAIC_SUMMARISER_KEY="secret")
    assert done.returncode == 0, done.stderr
    assert [seen.path for seen in provider.seen] == ["/v1/chat/completions", "/v1/messages"]
    assert "2 requests, 2 cuts: sent" in done.stderr
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_reaches_the_client_and_ends_both_alike(env, number):
    source = WAITS.format(f"signal.signal({number.value}, signal.SIG_DFL)")
    command = [*MOSAIC, "run", "--no-archive", "--", sys.executable, "-c", source]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, start_new_session=True) as run:
        run.stdout.readline()
        run.send_signal(number)
        assert run.wait(20) == -number


def test_a_client_that_suspends_itself_suspends_the_run_until_it_is_continued(env):
    command = [*MOSAIC, "run", "--no-archive", "--", "sh", "-c", "kill -STOP $$; exit 3"]
    with subprocess.Popen(command, env=env, start_new_session=True) as run:
        assert os.WIFSTOPPED(os.waitpid(run.pid, os.WUNTRACED)[1])
        run.send_signal(signal.SIGCONT)
        assert run.wait(20) == 3


def test_ctrl_c_in_a_terminal_reaches_the_client_once_and_spares_the_proxy(env):
    source = """import os, signal, sys, urllib.request
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
print("ready", flush=True)
signal.sigwait([signal.SIGINT])
urllib.request.urlopen(os.environ["OPENAI_BASE_URL"].rpartition("/")[0] + "/mosaic/health")
sys.exit(5 + len(signal.sigpending()))"""
    terminal, its_end = pty.openpty()
    command = [*MOSAIC, "run", "--no-archive", "--", sys.executable, "-c", source]
    in_terminal = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    with subprocess.Popen(
        [sys.executable, "-c", in_terminal, *command], env=env, stdin=its_end
    ) as run:
        shown = b""
        while b"ready" not in shown:
            shown += os.read(terminal, 1000)
        os.write(terminal, b"\x03")
        assert run.wait(20) == 5
    os.close(terminal)
    os.close(its_end)


def test_a_run_searches_what_it_holds_and_resumes_but_nothing_later(agent, provider):
    shared = ["shared"] * 20
    first = agent(growing("anthropic", shared + ["alpaca"] * 25))
    at_the_fork = provider.seen[20].body
    second = agent([request("anthropic", *shared)])
    assert extends(provider.seen[-1].body, at_the_fork)
    stranger = agent([request("anthropic", *["bison"] * 25, task="Other work.")])

    asked = search("shared"), search("alpaca"), search("bison"), read("m60"), read("contents")
    tools, *answers = over_mcp(first, *asked)
    assert [tool.name for tool in tools] == ["search_history", "read_history"]
    assert all(tool.annotations.read_only_hint for tool in tools)
    assert "shared worker" in answers[0] and "alpaca worker" in answers[1]
    assert "bison" not in answers[2] and "alpaca" in answers[3]
    answers = over_mcp(second, *asked, read("c4"))[1:]
    assert "shared worker" in answers[0]
    assert not any(word in "".join(answers) for word in ("alpaca", "bison"))
    assert "worker" not in over_mcp(stranger, search("shared"))[1]


def test_a_run_on_a_copied_archive_cuts_afresh_and_searches_all_that_it_resumes(agent, tmp_path):
    bodies, copy = growing("anthropic", ["alpaca"] * 20 + ["bison"] * 20), str(tmp_path / "b.db")
    agent(bodies[:30])
    assert main(["archive", "copy", str(tmp_path / "a.db"), copy]) == 0
    (name,) = Archive(copy).conversations()
    for tools in (agent(bodies[30:], "--archive", copy), [copy, "--conversation", name]):
        assert "alpaca worker 3x7" in over_mcp(tools, search("alpaca 3x7"))[1]
    assert Archive(copy).check() == []


def test_a_run_on_postgres_has_its_tools_and_shows_the_password_nowhere(run, cluster, tmp_path):
    asks = f"""
sys.path.append({str(Path(__file__).parent)!r})
from proxy_harness import over_mcp
words = json.loads(options["--mcp-config"])["mcpServers"]["mosaic"]["args"]
print(over_mcp(words[words.index("mcp") + 1 :], {search("alpaca")!r})[1], sys.argv, os.environ)
"""
    (tmp_path / "claude").write_text(AGENT + asks)
    (tmp_path / "claude").chmod(0o700)
    flags = "--max-tokens", 5000, "--archive", cluster.new_database()
    done = run(*flags, "--", "./claude", typed=json.dumps(growing("anthropic", ["alpaca"] * 30)))
    assert "alpaca worker" in done.stdout, done.stderr
    assert "the archive is postgresql://mosaic@" in done.stderr
    assert PASSWORD not in done.stdout + done.stderr


def test_a_subagents_conversation_is_searched_and_read_too(agent):
    tools = agent([request("anthropic", *[tag] * 25, task=tag) for tag in ("alpaca", "bison")])
    _, found, plain = over_mcp(tools, search("alpaca worker 3x7"), read("m3"))
    ref = next(word.strip("[],:") for word in found.split() if "@" in word)
    assert "bison worker" in plain
    assert "alpaca" in over_mcp(tools, read(ref))[1]


def test_a_search_does_not_find_an_earlier_search_made_over_mcp(tmp_path):
    messages = request("anthropic", "alpaca", "echo")["messages"]
    messages[3]["content"][0]["name"] = "mcp__mosaic__search_history"
    (archive := Archive(tmp_path / "a.db", "one")).add(messages)
    assert archive.search("alpaca") and not archive.search("echo")


def test_old_conversations_expire_unless_another_program_wrote_them(tmp_path):
    for name in ("a library's", "old"):
        Archive(tmp_path / "a.db", name).add(request("chat", "job")["messages"])
    with (records := Records(tmp_path / "a.db", run="run")).opened() as (_, index):
        index.begin(Place("old"), "digest")
    records.open_to_search(Place("old", 3))
    for days, left in ((30, 1), (0, 0)):
        Records(tmp_path / "a.db", days).expire()
        assert Archive(tmp_path / "a.db").conversations() == ["a library's", *["old"] * left]
        with closing(sqlite3.connect(tmp_path / "a.db")) as index:
            assert len(index.execute("SELECT * FROM mosaic_grants").fetchall()) == left


def test_mcp_serves_one_named_conversation(tmp_path, capsys):
    path = str(tmp_path / "a.db")
    for tag in ("alpaca", "bison"):
        Archive(path, tag).add(request("chat", tag)["messages"])
    answers = over_mcp([path, "--conversation", "bison"], search("worker"), read("nonsense"))
    assert "bison worker" in answers[1] and "alpaca" not in answers[1]
    assert "use one like m12" in answers[2]
    assert main(["mcp", path]) == 1
    assert "one of: alpaca, bison" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("run", 2, "name a command"),
        ("run -- no-such-agent", 127, "command not found"),
        ("run --upstream localhost:1 -- true", 1, "not an http"),
        ("serve --upstream http://me:secret@localhost", 1, "holds a login"),
        ("serve --upstream http://localhost --host 0.0.0.0", 1, "needs a token"),
        ("serve --upstream http://localhost --port 0 --summariser-model m", 1, "give both"),
        ("run --archive mysql://me:secret@/db -- true", 1, "starts with postgresql://"),
        ("mcp missing.db", 1, "is no archive"),
    ],
)
def test_a_mistake_is_named(words, status, said, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.delenv("MOSAIC_TOKEN", raising=False)
    assert main(words.split()) == status
    assert said in capsys.readouterr().err
