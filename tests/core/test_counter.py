import base64
import json
import random
import uuid
from pathlib import Path

import pytest
from builders import assistant, call, log_text, user

import mosaic

rng = random.Random(11)
SAMPLES = {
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
    "code": Path(json.decoder.__file__).read_text(),
    "log": log_text(80),
    "JSON": json.dumps([{"id": rng.randrange(10**6), "price": rng.random()} for _ in range(80)]),
    "table": "\n".join(",".join(f"{rng.gauss(0, 9):.2f}" for _ in range(8)) for _ in range(80)),
    "hex": rng.randbytes(2000).hex(),
    "uuid": "\n".join(str(uuid.UUID(bytes=rng.randbytes(16))) for _ in range(80)),
    "base64": base64.b64encode(rng.randbytes(3000)).decode(),
    "emoji": "".join(chr(rng.randrange(0x1F600, 0x1F650)) + "👩‍🚀🇵🇹" for _ in range(99)),
}


@pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
def test_the_default_counter_does_not_undercount(text, o200k):
    messages = [user(text * 5)]
    assert mosaic.count_tokens(messages) >= mosaic.count_tokens(
        messages, mosaic.Config(counter=o200k)
    )


def test_the_default_counter_overcounts_real_runs_by_under_a_fifth(shared, o200k):
    runs = [conversation.messages for conversation in mosaic.load(shared / "data" / "agents")]
    exact = mosaic.Config(counter=o200k)
    ratios = [mosaic.count_tokens(run) / mosaic.count_tokens(run, exact) for run in runs]
    assert min(ratios) >= 1
    assert sum(ratios) / len(ratios) <= 1.2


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
