"""After changing a sample, rewrite the counts: `cd tests && python -m core.test_counter`."""

import base64
import codecs
import json
import random
import string
import uuid
from pathlib import Path

import pytest
from builders import assistant, call, user

import mosaic

COUNTS = Path(__file__).with_name("o200k_counts.json")
rng = random.Random(11)


def drawn(alphabet, size=1200):
    return "".join(rng.choices(alphabet, k=size))


def between(first, last):
    return drawn([chr(point) for point in range(first, last)], 400)


CODE = """\
def merge_spans(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:  # they touch
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged

export const fetchInvoice = async (invoiceId: string): Promise<Invoice | null> => {
  const response = await apiClient.get(`/v2/invoices/${invoiceId}?expand=lines`);
  return response.ok ? parseInvoice(response.body) : null;
};
"""
PROSE = {
    "English": "We walked along the harbour until the rain began, then ducked into a bakery. ",
    "German": "Nach dem Frühstück fuhren wir mit dem Fahrrad zum Wochenmarkt und kauften Gemüse. ",
    "Spanish": "Ayer por la tarde fuimos al mercado y compramos naranjas para hacer mermelada. ",
    "Turkish": "Dün akşam arkadaşlarımızla sahilde yürüdük ve ardından çay içmeye gittik. ",
    "Vietnamese": "Chiều qua chúng tôi đi dạo quanh hồ rồi ghé một quán phở nhỏ. ",
    "Russian": "После обеда мы собрали яблоки в саду и сварили из них варенье. ",
    "Greek": "Το απόγευμα μαζέψαμε ελιές και ύστερα καθίσαμε στην αυλή. ",
    "Arabic": "زرنا جدتي في القرية وجلسنا تحت شجرة التين حتى الغروب. ",
    "Hebrew": "אחר הצהריים קטפנו תפוזים בפרדס והכנו מהם ריבה. ",
    "Hindi": "दोपहर में हमने बगीचे से आम तोड़े और उनका अचार बनाया। ",
    "Tamil": "நேற்று மாலை நாங்கள் கடற்கரையில் நடந்தோம். ",
    "Thai": "ตอนบ่ายเราเก็บมะม่วงในสวนแล้วทำข้าวเหนียวมะม่วงกินกัน ",
    "Chinese": "傍晚我們沿著河堤散步，順道買了幾顆剛出爐的燒餅。",
    "Japanese": "夕方、川沿いを散歩してから、焼きたての鯛焼きを買って帰った。",
    "Korean": "저녁에 강가를 걷다가 갓 구운 붕어빵을 사서 돌아왔다. ",
    "Finnish": "Eilen illalla soudimme saareen ja paistoimme muikkuja nuotiolla. ",
    "Swahili": "Jana jioni tulitembea ufukweni kisha tukanunua samaki sokoni. ",
}
ENGLISH, RUSSIAN, CHINESE = (PROSE[name] * 5 for name in ("English", "Russian", "Chinese"))
SAMPLES = {name: text * 5 for name, text in PROSE.items()} | {
    "code": CODE,
    "log": "".join(f"09:{n:02}:07 WARN pool-{n % 7} retried job {n * 977}\n" for n in range(60)),
    "JSON": json.dumps([{"id": rng.randrange(10**6), "price": rng.random()} for _ in range(80)]),
    "table": "\n".join(",".join(f"{rng.gauss(0, 9):.2f}" for _ in range(8)) for _ in range(80)),
    "hex": rng.randbytes(2000).hex(),
    "uuid": "\n".join(str(uuid.UUID(bytes=rng.randbytes(16))) for _ in range(80)),
    "base64": base64.b64encode(rng.randbytes(3000)).decode(),
    "emoji": "".join(chr(rng.randrange(0x1F600, 0x1F650)) + "👩‍🚀🇵🇹" for _ in range(99)),
    "rot13": codecs.encode(ENGLISH, "rot13"),
    "reversed": ENGLISH[::-1],
    "no spaces": ENGLISH.replace(" ", ""),
    "protein": drawn("ACDEFGHIKLMNPQRSTVWY"),
    "random letters": drawn(string.ascii_lowercase + "   "),
    "punctuation": drawn(string.punctuation),
    "white space": drawn(" \t\r\n"),
    "blank lines": "\n" * 1000,
    "Latin names": "Ornithorhynchus anatinus, Ginglymostoma cirratum, Psittacosaurus sinensis, "
    * 5,
    "colours": "".join(f"\x1b[{rng.randrange(30, 38)}m{drawn('abc', 3)}\x1b[0m" for _ in range(80)),
    "binary as Latin-1": rng.randbytes(1000).decode("latin-1"),
    "binary as UTF-8": rng.randbytes(1000).decode("utf-8", "replace"),
    "lone surrogates": rng.randbytes(1000).decode("utf-8", "surrogateescape"),
    "UTF-16 as UTF-8": ENGLISH.encode("utf-16-le").decode(),
    "UTF-8 as cp1251": RUSSIAN.encode().decode("cp1251", "replace"),
    "UTF-8 as GBK": CHINESE.encode().decode("gbk", "replace"),
    "cp1251 as Latin-1": RUSSIAN.encode("cp1251").decode("latin-1"),
    "rare Han": between(0x4E00, 0x9FA0),
    "rare Hangul": between(0xAC00, 0xD7A4),
    "Ethiopic": between(0x1200, 0x1248),
    "Braille": between(0x2800, 0x2900),
    "cuneiform": between(0x12000, 0x12300),
    "combining marks": "".join(c + chr(rng.randrange(0x300, 0x370)) for c in ENGLISH),
}


def counted(counter):
    config = mosaic.Config(counter=counter)
    return {name: mosaic.count_tokens([user(text)], config) for name, text in SAMPLES.items()}


@pytest.mark.parametrize("name", SAMPLES)
def test_the_default_counter_does_not_undercount(name):
    assert mosaic.count_tokens([user(SAMPLES[name])]) >= json.loads(COUNTS.read_text())[name]


@pytest.mark.parametrize("name", ["English", "German", "Chinese", "code", "log", "JSON", "base64"])
def test_the_default_counters_overcount_of_everyday_text_is_bounded(name):
    assert mosaic.count_tokens([user(SAMPLES[name])]) < 1.6 * json.loads(COUNTS.read_text())[name]


def test_the_committed_counts_are_tiktokens(o200k):
    assert json.loads(COUNTS.read_text()) == counted(o200k)


def test_a_long_text_costs_what_its_parts_do():
    line = "".join(SAMPLES.values()) + "\n"
    once, often = (mosaic.count_tokens([user(line * times)]) for times in (1, 50))
    assert often == pytest.approx(50 * once, rel=0.001)


@pytest.mark.parametrize("folder", ["agents", "runs"])
def test_real_runs_are_overcounted_by_about_a_tenth(shared, o200k, folder):
    runs = [conversation.messages for conversation in mosaic.load(shared / "data" / folder)]
    exact = mosaic.Config(counter=o200k)
    ratios = [mosaic.count_tokens(run) / mosaic.count_tokens(run, exact) for run in runs]
    assert min(ratios) >= 1
    assert sum(ratios) / len(ratios) <= 1.12


@pytest.mark.parametrize("text", ["<|endoftext|>", "\ud83d", "a" * 100_000, "^" * 10**6], ids=len)
def test_tiktoken_counts_any_text(text, o200k):
    assert mosaic.count_tokens([user(text)], mosaic.Config(counter=o200k)) > 4


def test_arguments_reasoning_and_schemas_are_counted():
    text = "word " * 1000
    assert mosaic.count_tokens([assistant(None, tool_calls=[call("a", text=text)])]) > 1000
    assert mosaic.count_tokens([assistant("", reasoning_content=text)]) > 1000
    assert mosaic.count_tokens([], tools=[{"description": text}]) > 1000


def test_an_image_costs_a_set_amount_wherever_it_is():
    image = {"type": "image", "source": {"type": "base64", "data": "QUJD" * 250_000}}
    nested = user([{"type": "tool_result", "tool_use_id": "a", "content": [image]}])
    config = mosaic.Config(image_tokens=500)
    assert mosaic.count_tokens([user([image]), nested], config) == 1008


def test_a_fractional_counter_is_rounded_up():
    config = mosaic.Config(counter=lambda text: len(text) / 4)
    assert mosaic.count_tokens([user("hello")], config) == 4 + 2


if __name__ == "__main__":
    COUNTS.write_text(json.dumps(counted("o200k_base"), indent=2) + "\n")
