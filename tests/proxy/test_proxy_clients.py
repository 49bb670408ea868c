"""Each client keeps the upstream that its settings imply. Nothing here is connected to."""

import json
from pathlib import Path

import pytest

from mosaic.errors import ConfigError
from mosaic.proxy.clients import point
from mosaic.proxy.clients.launch import Launch

MINE = "https://gateway.test/mine"
CLAUDE = json.dumps({"env": {"ANTHROPIC_BASE_URL": MINE}})
CODEX = f'model_provider = "own"\n[model_providers.own]\nbase_url = "{MINE}"'
OPENCODE = '{ // mine\n"provider": {"own": {"options": {"baseURL": "{env:URL}/mine",}}}}'
LOSES = dict.fromkeys(("ANTHROPIC_BASE_URL", "OPENAI_API_BASE"), "https://loses.test")


@pytest.fixture
def pointed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def launch(command, files=(), **variables):
        for name, text in dict(files).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)
        program, *arguments = command.split()
        variables["HOME"] = str(tmp_path / "home")
        point(made := Launch(program, arguments, variables, "http://proxy", tmp_path, ["a", "b"]))
        assert all(Path(name).read_text() == text for name, text in dict(files).items())
        return made

    return launch


@pytest.mark.parametrize(
    ("command", "files", "variables", "upstream"),
    [
        ("claude", {}, {}, "https://api.anthropic.com"),
        ("claude", {}, {"ANTHROPIC_BASE_URL": MINE}, MINE),
        ("/bin/claude", {"home/.claude/settings.json": CLAUDE}, LOSES, MINE),
        ("claude", {".claude/settings.local.json": CLAUDE}, LOSES, MINE),
        ("claude --settings own.json", {"own.json": CLAUDE}, LOSES, MINE),
        ("codex exec", {}, {"CODEX_API_KEY": "k"}, "https://api.openai.com/v1"),
        (
            "codex",
            {"home/.codex/auth.json": '{"OPENAI_API_KEY": "k"}'},
            {},
            "https://api.openai.com/v1",
        ),
        (
            "codex",
            {"home/.codex/auth.json": '{"tokens": {"a": 1}}'},
            {},
            "https://chatgpt.com/backend-api/codex",
        ),
        ("codex", {"home/.codex/config.toml": CODEX}, {}, MINE),
        ("codex -p work", {"home/.codex/work.config.toml": CODEX}, {}, MINE),
        (f"codex exec -c openai_base_url={MINE}", {}, {}, MINE),
        ("opencode", {"opencode.jsonc": OPENCODE}, {"URL": "https://gateway.test"}, MINE),
        (
            "pi",
            {"home/.pi/agent/models.json": json.dumps({"providers": {"own": {"baseUrl": MINE}}})},
            {},
            MINE,
        ),
        (
            "mini",
            {"mini/.env": f"OPENAI_API_BASE='{MINE}'"},
            {"MSWEA_GLOBAL_CONFIG_DIR": "mini"},
            MINE,
        ),
        ("aider", {".env": f"export OPENAI_API_BASE={MINE}"}, LOSES, MINE),
        ("aider", {"home/.aider.conf.yml": f"openai-api-base: {MINE} # mine"}, LOSES, MINE),
        (f"aider --set-env ANTHROPIC_BASE_URL={MINE}", {}, LOSES, MINE),
        ("python agent.py", {}, {"OPENAI_BASE_URL": MINE}, MINE),
    ],
)
def test_the_upstream_is_the_one_that_the_client_would_use(
    pointed, command, files, variables, upstream
):
    assert upstream in map(str, pointed(command, files, **variables).routes.values())


@pytest.mark.parametrize(
    ("command", "files", "variables", "why"),
    [
        ("claude", {}, {"CLAUDE_CODE_USE_BEDROCK": "1"}, "Bedrock"),
        ("claude", {"home/.claude/settings.json": "{broken"}, {}, "settings.json"),
        ("claude", {"home/.claude/settings.json": '{"env": {"ANTHROPIC_BASE_URL": 7}}'}, {}, "URL"),
        ("codex", {}, {}, "which login"),
        ("codex --oss", {}, {}, "provider's URL"),
    ],
)
def test_an_upstream_that_cannot_be_kept_is_said(pointed, command, files, variables, why):
    with pytest.raises(ConfigError, match=why):
        pointed(command, files, **variables)


def test_claudes_own_settings_are_merged_out_of_sight(pointed):
    launch = pointed('claude --settings={"env":{"KEY":"secret"},"model":"m"} -- --settings x')
    assert "secret" not in " ".join(launch.arguments)
    assert launch.arguments[-3:] == ["--", "--settings", "x"]
    assert json.loads(Path(launch.option("--settings")).read_text()) == {
        "env": {"KEY": "secret", "ANTHROPIC_BASE_URL": "http://proxy/anthropic"},
        "model": "m",
    }


def test_opencodes_chatgpt_login_is_left_alone_and_named(pointed):
    login = {"home/.local/share/opencode/auth.json": '{"openai": {"type": "oauth"}}'}
    launch = pointed("opencode", login, OPENCODE_CONFIG_CONTENT='{"theme": "dark"}')
    config = json.loads(launch.environment["OPENCODE_CONFIG_CONTENT"])
    assert (config["theme"], list(config["provider"])) == ("dark", ["anthropic"])
    assert "ChatGPT" in launch.warnings[0]
