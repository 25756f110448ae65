"""The websocket side of the loopback Discord: sessions, shards and resuming."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.loopback import payloads
from tests.loopback.interaction import PATIENCE_SECONDS

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class _Session:
    def __init__(self, socket, shard, shards):
        self.socket, self.shard, self.shards = socket, shard, shards
        self.events = []

    def serves(self, server):
        return (int(server or 0) >> 22) % self.shards == self.shard

    async def dispatch(self, name, data):
        event = json.dumps({"op": _DISPATCH, "t": name, "s": len(self.events) + 1, "d": data})
        self.events.append(event)
        # What a dropped connection misses is sent again when it resumes.
        with suppress(ConnectionError):
            await self.socket.send_str(event)


class Gateway:
    def __init__(self):
        self.url = ""
        # The servers that the bot is in.
        self.servers = set()
        self.identifies = []
        self.resumes = 0
        self.identified = asyncio.Event()
        self._sessions = {}

    async def dispatch(self, name, data, server):
        """Send an event to the shard that has the server."""
        (session,) = (it for it in self._sessions.values() if it.serves(server))
        await session.dispatch(name, data)

    async def add_bot_to(self, server):
        self.servers.add(server)
        await self.dispatch("GUILD_CREATE", payloads.guild(server), server)

    async def remove_bot_from(self, server):
        self.servers.remove(server)
        await self.dispatch("GUILD_DELETE", {"id": server}, server)

    async def drop(self, code=4000):
        """Close every connection. By default the code is one that allows a resume."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            for session in list(self._sessions.values()):
                await session.socket.close(code=code)

    async def handle(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._answer(socket, **frame.json())
        return socket

    async def _answer(self, socket, op, d):
        if op == _HEARTBEAT:
            await socket.send_json({"op": _HEARTBEAT_ACK, "d": None})
        elif op == _IDENTIFY:
            await self._identify(socket, d)
        elif op == _RESUME:
            self.resumes += 1
            session = self._sessions[int(d["session_id"])]
            session.socket = socket
            for event in session.events[d["seq"] :]:
                await socket.send_str(event)
            await session.dispatch("RESUMED", {})

    async def _identify(self, socket, data):
        self.identifies.append(data)
        session = self._sessions[data["shard"][0]] = _Session(socket, *data["shard"])
        servers = [it for it in self.servers if session.serves(it)]
        ready = {
            "user": payloads.BOT,
            "application": {"id": payloads.APPLICATION, "flags": 0},
            "session_id": str(session.shard),
            "resume_gateway_url": self.url,
            "shard": data["shard"],
            "guilds": [{"id": it, "unavailable": True} for it in servers],
        }
        await session.dispatch("READY", ready)
        for server in servers:
            await session.dispatch("GUILD_CREATE", payloads.guild(server))
        self.identified.set()
