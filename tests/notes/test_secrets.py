import pytest
from builders import agent_run, rounds, step, text_of, user

import mosaic
from mosaic.notes.secrets import MASK, Masker

KEY = "sk-" + "madeup1" * 5
VALUE = "q7Lm2Zx9Pw4Rt8Vb"


@pytest.mark.parametrize(
    ("form", "secret"),
    [
        ("OPENAI_API_KEY={}", KEY),
        ("found {} in the log", KEY),
        ("DB_PASSWORD={}", "postgres"),
        ("export SERVICE_TOKEN='{}'", VALUE),
        ('{{"apiKey": "{}", "region": "eu"}}', VALUE),
        ("  password: {}", "correcthorse"),
        ('password = "{}"', "two words"),
        ("contraseña: {}", "caballo9"),
        ("postgres://app:{}@db.internal/shop", "hunter2"),
        ("Authorization: Bearer {}", VALUE),
        ("mysql --password {} shop", "hunter22"),
        ("-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----", VALUE * 4),
    ],
)
def test_a_secret_is_hidden_and_its_name_stays(form, secret):
    assert Masker()(form.format(secret)) == form.format(MASK)


@pytest.mark.parametrize(
    "code",
    [
        "token = get_token(user)",
        "password: string;",
        "password = request.password",
        'api_key = os.environ["API_KEY"]',
        "API_KEY=${API_KEY}",
        "max_tokens: 4096",
        '{"key": "enter"}',
        "https://example.com:8080/a@b",
        "def check(password: str, secret=None):",
    ],
)
def test_code_that_only_handles_secrets_is_left_alone(code):
    assert Masker()(code) == code


def test_a_value_is_hidden_when_it_comes_again_without_its_name():
    mask = Masker()
    mask(f"SERVICE_TOKEN={VALUE}")
    assert mask(f"it is {VALUE}") == f"it is {MASK}"


def test_only_the_newest_step_and_the_archive_keep_a_key(tmp_path):
    shown, archive = [], mosaic.Archive(tmp_path / "a.db", "chat")
    config = mosaic.Config(
        max_tokens=2000, archive=archive, call_llm=lambda s, t: shown.append(t) or "worker"
    )
    reading = step("env", f"OPENAI_API_KEY={KEY}\n" + "DEBUG=1\n" * 900, "sh", command="cat .env")
    newest = mosaic.compress([user("Deploy."), *reading], config)
    later = mosaic.compress(newest + agent_run(9)[2:], config)
    assert KEY in text_of(newest)
    assert KEY not in text_of([later, shown])
    assert f"OPENAI_API_KEY={MASK}" in shown[0]
    assert KEY in text_of(mosaic.restore(later, archive))


def test_a_stub_hides_a_key():
    reading = step("env", f"OPENAI_API_KEY={KEY}\n" + "DEBUG=1\n" * 90)
    assert (
        f"OPENAI_API_KEY={MASK}"
        in mosaic.compress([user("Go."), *reading, *rounds(45)])[2]["content"]
    )
