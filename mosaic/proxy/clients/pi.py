"""pi. An extension redirects its providers, which keeps their logins."""

import json

from mosaic.proxy.clients.launch import ANTHROPIC, CHATGPT, OPENAI, Launch, settings, table

# pi takes these only as its first argument, and none of them calls a model.
_COMMANDS = ("install", "remove", "uninstall", "update", "list", "config", "auth", "mcp")


def point(launch: Launch) -> None:
    if launch.arguments and launch.arguments[0] in _COMMANDS:
        return
    models = settings(launch.folder("PI_CODING_AGENT_DIR", ".pi/agent") / "models.json")
    addresses = {"anthropic": ANTHROPIC, "openai": OPENAI, "openai-codex": CHATGPT}
    for name in table(models, "providers"):
        if address := table(models, "providers", name).get("baseUrl"):
            addresses[name] = address
    launch.warnings.append(f"only these providers are compressed: {', '.join(addresses)}")
    calls = []
    for name, address in addresses.items():
        url = launch.route(name, address, versioned=address.rstrip("/").endswith("/v1"))
        calls.append(f"pi.registerProvider({json.dumps(name)}, {json.dumps({'baseUrl': url})});")
    if launch.tools:
        server = {"command": launch.tools[0], "args": launch.tools[1:], "exposure": "direct"}
        calls.append(f'pi.registerMcpServer("mosaic", {json.dumps(server)});')
    source = "\n".join(["export default function (pi) {", *calls, "}"])
    launch.arguments[:0] = ["-e", launch.file("mosaic.js", source)]
