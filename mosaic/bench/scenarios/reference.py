"""The `reference` scenario: everyday Chinese chat, some tool use, and tagged facts."""

from random import Random

from mosaic.bench.scenarios.sample import Fact, Sample, tool_step
from mosaic.messages.view import Message

_TOPICS = """
    阳台的薄荷 周末的露营 家里的路由器 那篇读书笔记 下周的分享会 厨房的收纳
    晨跑的路线 旧相机的镜头 团队的排班表 楼下的咖啡店 孩子的手工课 搬家的清单
""".split()
_ASKS = [
    "{}我琢磨半天了，你觉得从哪儿下手好？",
    "哎，{}又出了点小状况，帮我捋一捋呗。",
    "说起{}，昨天那个办法好像还挺管用的。",
    "{}这事儿我有点拿不准，给个主意吧。",
    "对了，{}你还有啥省事儿的招儿没？",
    "刚跟朋友聊到{}，他的想法跟我差挺远。",
]
_ADVICE = [
    "别急，{}可以先挑最顺手的一小块试试。",
    "我觉得{}的关键是先把现状摸清楚。",
    "{}其实没那么麻烦，拆成几步就好办了。",
    "要我说，{}先照老办法来也没毛病。",
]
_CLOSINGS = [
    "等你弄完了，咱们再一块儿看看效果怎么样。",
    "要是用着不合适，随时改回来就行，不费事。",
    "后面有啥新情况，你再跟我说一声就好。",
    "慢慢来吧，反正这事儿也不赶时间，别累着。",
]
_THOUGHTS = [
    "对方在聊{}，语气挺随意，给个简单好上手的建议就够了。",
    "先想想{}最可能卡在哪儿，再挑一个稳妥的说法回过去。",
]
_MODULES = "orders billing search profile upload notify export session".split()
_VERBS = "load parse merge check format".split()
_SITES = "wiki forum blog docs".split()
_THINGS = """
    仓库门禁的密码 备用机房的编号 季度预算的上限 供应商的合同号 测试账号的口令
    会议室的分机号
""".split()


def generate(
    rounds: int, seed: int, *, tool_share: float, reasoning_share: float, fact_every: int
) -> Sample:
    rng = Random(seed)
    messages: list[Message] = []
    facts: list[Fact] = []
    for number in range(1, rounds + 1):
        topic = rng.choice(_TOPICS)
        said = rng.choice(_ASKS).format(topic)
        if number % fact_every == fact_every // 2:
            subject, value = f"FACT-{len(facts) + 1}", str(rng.randrange(100_000, 999_999))
            text = f"{subject}：{rng.choice(_THINGS)}定为{value}，回头月底对账的时候还要用到。"
            facts.append(Fact(text, subject, value, number))
            said += text
        messages.append({"role": "user", "content": said})
        if rng.random() < tool_share:
            messages += _tool_use(rng, number, topic)
        reply = {
            "role": "assistant",
            "content": rng.choice(_ADVICE).format(topic) + rng.choice(_CLOSINGS),
        }
        if rng.random() < reasoning_share:
            reply["reasoning_content"] = rng.choice(_THOUGHTS).format(topic)
        messages.append(reply)
    return Sample("reference", messages, facts)


def _tool_use(rng: Random, number: int, topic: str) -> list[Message]:
    if rng.random() < 0.5:
        module, verb = rng.choice(_MODULES), rng.choice(_VERBS)
        code = (
            f"def {verb}_{module}(client, limit={rng.randrange(10, 500)}):\n"
            f'    """Fetch the {module} rows and {verb} the ones that are still active."""\n'
            f'    rows = client.get("/v2/{module}", timeout={rng.randrange(2, 60)})\n'
            "    if not rows:\n        return []\n"
            '    active = [row for row in rows if row["state"] == "active"]\n'
            f"    return [{verb}(row) for row in active[:limit]]\n"
        )
        return tool_step(number, "read_file", {"path": f"src/{module}.py"}, code)
    results = (
        f"{rank}. {topic}：过来人的几点经验\n"
        f"https://{site}.example.com/post/{rng.randrange(1000, 9999)}"
        "\nA short guide with photos and a checklist."
        for rank, site in enumerate(rng.sample(_SITES, 2), start=1)
    )
    return tool_step(number, "search_web", {"query": topic}, "\n".join(results))
