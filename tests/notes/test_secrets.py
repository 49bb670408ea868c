import pytest
from builders import agent_run, rounds, step, text_of, user
from folding import folded, work

import mosaic
from mosaic.notes.joints import pieces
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
        ("mysql -u root -p{} shop", "hunter22"),
        ("curl -u admin:{} example.com", "hunter22"),
        ("machine db login app password {}", "hunter22"),
        ('{{"name": "DB_PASSWORD", "value": "{}"}}', "hunter22"),
        ("- name: API_KEY\n  value: {}", VALUE),
        ("DB_PASSWORD_PROD={}", VALUE),
        ('password: str = "{}"', VALUE),
        ("define('DB_PASSWORD', '{}');", VALUE),
        ("CREATE USER app WITH PASSWORD '{}';", VALUE),
        ('<add key="SmtpPassword" value="{}" />', VALUE),
        ("Authorization: Token {}", VALUE),
        ("비밀번호: {}", VALUE),
        ("postgres://app:{}@db.internal/shop", "p@ss9"),
        ("<password>{}</password>", "hunter22"),
        ("DB_PASSWORD={}", "$2b9x;Kq!7"),
        ("DB_PASSWORD={}", "$uperS3cret"),
        ("| user | password |\n|---|:---:|\n| ann | {} |\n\n| a | public |", "hunter22"),
        (" id | api_key\n----+--------\n  1 | {}\n(1 row)", VALUE),
        ("name,Password,role\r\nann,{},admin\r\nbob,NULL,guest", "hunter22"),
        ("user\tpasswd\nann\t{}", "correcthorse"),
        ('db_password = "{}"', "Pa(ss99"),
        ("Your API key is {}", VALUE * 2),
        ('"HOME=/root\\n{}"', KEY),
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
        "password = $newPassword2",
        "    user, password,\n    host, database,",
        "Build\tpass\t20s\nLint\tpass\t31s",
        "   12\t    password\n   13\t    return",
        "clave,nombre\nPROD-4471,mesa",
        "| Key | Action |\n|---|---|\n| Enter | Send |",
        f"id,next_page_token\n1,{VALUE}",
        "max_tokens: 4096",
        "password: hashedPassword",
        '"password": "Enter your password",',
        "test_reset_password: FAILED",
        '{"Key": "exports/2024/03/orders_20240301_final.csv"}',
        f'{{"next_page_token": "{VALUE * 2}"}}',
        f"API_KEY_ID={VALUE * 2}",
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


def test_a_value_is_hidden_when_it_comes_again_many_cuts_later():
    named = step("a", f"DB_PASSWORD={VALUE}", "sh", command="env")
    bare = step("b", f"Exit code 1\nlogin failed for {VALUE}", "sh", command="make migrate")
    notes = folded(*named, *work(40), *bare, steps=12)
    assert f"login failed for {MASK}" in notes
    assert VALUE not in notes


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


def test_a_value_is_hidden_where_it_came_before_its_name():
    bare = step("a", VALUE, "sh", command="cat /run/value")
    assert VALUE not in folded(*bare, *step("b", f"DB_PASSWORD={VALUE}", "sh", command="env"))


def test_a_setting_that_a_command_prints_is_hidden():
    notes = folded(*step("a", VALUE, "sh", command="echo $DB_PASSWORD"), steps=12)
    assert f"echo $DB_PASSWORD\n  | {MASK}" in notes


@pytest.mark.parametrize("most", range(100, 130, 3))
def test_a_long_line_is_never_cut_inside_a_mask(most):
    assert any(MASK in piece for piece in pieces(f"{'x' * 95}={MASK},{'y' * 60}", most))
