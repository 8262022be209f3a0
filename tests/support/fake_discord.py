"""Just enough of Discord's HTTP API and gateway, on loopback, to run the real bot against."""

import asyncio
import itertools
import json
import os
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from aiohttp import WSMsgType, web

from tests.support.cards import Seen

ROOT = Path(__file__).parents[2]
TOKEN, APPLICATION = "loopback.test.token", "900000000000000001"
BOT = {"id": APPLICATION, "username": "Hunch", "discriminator": "0", "avatar": None, "bot": True}
EVERYTHING, MEMBER_PERMISSIONS = str(2**50 - 1), str(2**38 | 2**11 | 2**10)
EPHEMERAL = 64
_OPTION_TYPES = {str: 3, int: 4, bytes: 11}


def reply(body, status=200, **headers):
    """discord.py reads JSON only under exactly this content type."""
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


def rate_limited(seconds):
    return reply({"retry_after": seconds, "global": False, "message": "Slow down"}, 429, Via="1.1 google")


@dataclass
class Message:
    id: int
    channel: int
    components: list
    flags: int = 0
    edits: int = 0

    @cached_property
    def seen(self):
        return Seen(self.components)

    def payload(self):
        return {
            "id": str(self.id), "channel_id": str(self.channel), "components": self.components, "flags": self.flags,
            "author": BOT, "content": "", "type": 0, "timestamp": "2027-01-01T00:00:00+00:00", "edited_timestamp": None,
            "attachments": [], "embeds": [], "mentions": [], "mention_roles": [], "mention_everyone": False,
            "pinned": False, "tts": False,
        }  # fmt: skip


@dataclass(frozen=True)
class Seat:
    """A user in a channel. With no guild, it is a group DM that the bot is not in."""

    user: int
    channel: int
    guild: int | None = 700000000000000001
    moderator: bool = False


@dataclass
class Exchange:
    """An interaction, and what the bot made of it."""

    payload: dict
    message: Message | None
    answered: asyncio.Future = field(default_factory=lambda: asyncio.get_running_loop().create_future())
    kind: int = 0
    data: dict = field(default_factory=dict)
    followups: list = field(default_factory=list)


class FakeDiscord:
    def __init__(self, guilds=(Seat.guild,)):
        self.guilds, self.messages, self.exchanges, self._uploads = guilds, {}, {}, {}
        self.ready, self.commands, self.channel_requests = asyncio.Event(), [], 0
        self.fault = None  # an async function of a request, which may return the response to give instead
        self.echo = None  # a function that says whether to deliver an interaction twice
        self._ids, self._sequence, self._socket = itertools.count(10**18), itertools.count(1), None

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard], client_max_size=32 << 20)
        application = {
            "id": APPLICATION,
            "name": "Hunch",
            "description": "",
            "icon": None,
            "owner": BOT,
            "verify_key": "",
        }
        application |= {"bot_public": True, "bot_require_code_grant": False}
        limits = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        sharding = {"shards": 1, "session_start_limit": limits}
        app.add_routes([
            web.get("/gateway", self._gateway),
            web.get("/uploads/{key}", self._upload),
            web.get("/api/users/@me", self._constant(lambda: BOT)),
            web.get("/api/oauth2/applications/@me", self._constant(lambda: application)),
            web.get("/api/gateway/bot", self._constant(lambda: sharding | {"url": self.gateway})),
            web.put("/api/applications/{app}/commands", self._commands),
            web.post("/api/interactions/{id}/{token}/callback", self._callback),
            web.post("/api/webhooks/{app}/{token}", self._followup),
            web.patch("/api/webhooks/{app}/{token}/messages/@original", self._original),
            web.route("*", "/api/channels/{channel}/messages/{id}", self._by_id),
        ])  # fmt: skip
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.gateway = f"ws://{self.address}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def environment(self, **settings):
        ours = {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": f"http://{self.address}/api",
            "DISCORD_GATEWAY_URL": self.gateway,
        }
        values = {"PICTURES": "false", **ours, **settings}
        return os.environ | {"PYTHONPATH": str(ROOT)} | {f"HUNCH_{name}": str(value) for name, value in values.items()}

    @asynccontextmanager
    async def running(self, log, command=("-m", "bot.cli", "run"), **settings):
        """The bot's process, connected. Its output is added to `log`."""
        self.ready.clear()
        with log.open("ab") as output:
            process = await asyncio.create_subprocess_exec(
                sys.executable, *command, env=self.environment(**settings), stdout=output, stderr=output
            )
        waits = [asyncio.create_task(self.ready.wait()), asyncio.create_task(process.wait())]
        try:
            await asyncio.wait(waits, timeout=120, return_when=asyncio.FIRST_COMPLETED)
            assert self.ready.is_set(), log.read_text()
            yield process
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            waits[0].cancel()

    async def command(self, seat, name, /, *, kind=2, **options):
        """With kind 4 it is autocomplete, on the last option. An option of bytes is an attachment."""
        listed = [{"name": key, "type": _OPTION_TYPES[type(value)], "value": value} for key, value in options.items()]
        uploads = {}
        for option in listed:
            if isinstance(data := option["value"], bytes):
                key = option["value"] = str(next(self._ids))
                self._uploads[key], url = data, f"http://{self.address}/uploads/{key}"
                uploads[key] = {"id": key, "filename": "table.csv", "size": len(data), "url": url, "proxy_url": url}
        if kind == 4:
            listed[-1]["focused"] = True
        name, _, inner = name.partition(" ")
        listed = [{"name": inner, "type": 1, "options": listed}] if inner else listed
        data = {"id": "1", "name": name, "type": 1, "options": listed, "resolved": {"attachments": uploads}}
        return await self.interact(seat, kind, data)

    async def press(self, seat, message, label):
        return await self.click(seat, message, message.seen.buttons[label])

    async def click(self, seat, message, custom_id, **options):
        return await self.interact(seat, 3, {"custom_id": custom_id, "component_type": 2}, message, **options)

    async def submit(self, seat, message, custom_id, *texts):
        fields = [
            {"type": 18, "component": {"type": 4, "custom_id": str(n), "value": text}} for n, text in enumerate(texts)
        ]
        return await self.interact(seat, 5, {"custom_id": custom_id, "components": fields}, message)

    async def interact(self, seat, kind, data, message=None, patience=60):
        number, user = (
            next(self._ids),
            {"id": str(seat.user), "username": f"user{seat.user}", "discriminator": "0", "avatar": None},
        )
        payload = {
            "id": str(number), "token": f"token{number}", "application_id": APPLICATION, "type": kind, "version": 1,
            "data": data, "channel_id": str(seat.channel), "attachment_size_limit": 10 << 20,
            "app_permissions": EVERYTHING,
        }  # fmt: skip
        if seat.guild:
            member = {
                "user": user,
                "roles": [],
                "flags": 0,
                "permissions": EVERYTHING if seat.moderator else MEMBER_PERMISSIONS,
            }
            channel = {"id": str(seat.channel), "type": 0, "name": "games", "position": 0}
            payload |= {
                "guild_id": str(seat.guild),
                "member": member,
                "context": 0,
                "authorizing_integration_owners": {"0": str(seat.guild)},
            }
        else:
            channel = {"id": str(seat.channel), "type": 3, "owner_id": str(seat.user)}
            payload |= {"user": user, "context": 2, "authorizing_integration_owners": {"1": str(seat.user)}}
        payload |= {"channel": channel} | ({"message": message.payload()} if message else {})
        exchange = self.exchanges[payload["token"]] = Exchange(payload, message)
        await self.ready.wait()  # Discord holds events until a dropped session resumes
        for _ in range(2 if self.echo and self.echo() else 1):
            await self.dispatch("INTERACTION_CREATE", payload)
        await asyncio.wait_for(asyncio.shield(exchange.answered), patience)
        return exchange

    async def dispatch(self, event, data):
        await self._socket.send_str(json.dumps({"op": 0, "t": event, "s": next(self._sequence), "d": data}))

    async def drop_gateway(self):
        self.ready.clear()
        await self._socket.close(code=4000)

    @web.middleware
    async def _guard(self, request, handler):
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        instead = await self.fault(request) if self.fault and request.path != "/gateway" else None
        return await handler(request) if instead is None else instead

    def _constant(self, make):
        async def handler(request):
            return reply(make())

        return handler

    async def _gateway(self, request):
        await (socket := web.WebSocketResponse(compress=False)).prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            op = frame.json()["op"] if frame.type is WSMsgType.TEXT else None
            if op == 1:
                await socket.send_json({"op": 11})
            elif op in (2, 6):
                self._socket = socket
                await (self._identify() if op == 2 else self.dispatch("RESUMED", {}))
                self.ready.set()
        return socket

    async def _identify(self):
        guilds = [{"id": str(guild), "unavailable": True} for guild in self.guilds]
        session = {"session_id": "s", "resume_gateway_url": self.gateway, "shard": [0, 1]}
        await self.dispatch(
            "READY", {"v": 10, "user": BOT, "guilds": guilds, "application": {"id": APPLICATION, "flags": 0}, **session}
        )
        for guild in guilds:
            everyone = {"id": guild["id"], "name": "@everyone", "permissions": "0", "colors": {"primary_color": 0}}
            await self.dispatch(
                "GUILD_CREATE",
                guild | {"unavailable": False, "name": "A server", "roles": [everyone], "member_count": 2},
            )

    async def _upload(self, request):
        return web.Response(body=self._uploads.pop(request.match_info["key"]))

    async def _commands(self, request):
        self.commands.append(await request.json())
        return reply([])

    async def _callback(self, request):
        body, exchange = await _body(request), self.exchanges.get(request.match_info["token"])
        if exchange is None or exchange.answered.done():
            return reply({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        exchange.kind, exchange.data = body["type"], body.get("data") or {}
        if exchange.kind in (4, 5):
            exchange.message = self._create(exchange, exchange.data)
        elif exchange.kind == 7:
            _edit(exchange.message, exchange.data)
        exchange.answered.set_result(None)
        if request.query.get("with_response") not in ("1", "true"):
            return web.Response(status=204)
        receipt = {"interaction": {"id": exchange.payload["id"], "type": exchange.payload["type"]}}
        if exchange.kind in (4, 7):
            receipt["interaction"]["response_message_id"] = str(exchange.message.id)
            receipt["resource"] = {"type": exchange.kind, "message": exchange.message.payload()}
        return reply(receipt)

    async def _followup(self, request):
        if (exchange := self.exchanges.get(request.match_info["token"])) is None:
            return reply({"message": "Unknown Webhook", "code": 10015}, 404)
        exchange.followups.append(self._create(exchange, await _body(request)))
        return reply(exchange.followups[-1].payload())

    async def _original(self, request):
        return reply(_edit(self.exchanges[request.match_info["token"]].message, await _body(request)).payload())

    async def _by_id(self, request):
        self.channel_requests += 1
        if (message := self.messages.get(int(request.match_info["id"]))) is None:
            return reply({"message": "Unknown Message", "code": 10008}, 404)
        return reply((_edit(message, await _body(request)) if request.method == "PATCH" else message).payload())

    def _create(self, exchange, data):
        message = Message(
            next(self._ids), int(exchange.payload["channel_id"]), data.get("components", []), data.get("flags", 0)
        )
        self.messages[message.id] = message
        return message


def _edit(message, data):
    message.components, message.edits = data["components"], message.edits + 1
    vars(message).pop("seen", None)
    return message


async def _body(request):
    if request.content_type == "application/json":
        return json.loads(await request.read())
    return json.loads((await request.post())["payload_json"])
