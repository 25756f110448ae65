"""Answering an interaction without having Discord send the answer back."""

from functools import cache
from typing import Any, NamedTuple

import aiohttp
import yarl
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

_parsed = cache(yarl.URL)


def ask_for_no_copies() -> None:
    """From here on, keep discord.py from asking for each reply back, and then parsing it."""
    async_context.set(_Callbacks())  # type: ignore[no-untyped-call]


class _Route(NamedTuple):
    """As much of a `Route` as the adapter reads, with an address that needs no parsing."""

    url: yarl.URL
    webhook_id: int
    webhook_token: str
    method: str = "POST"


class _Callbacks(AsyncWebhookAdapter):
    async def create_interaction_response(
        self,
        interaction_id: int,
        token: str,
        *,
        session: aiohttp.ClientSession,
        params: MultipartParameters,
        **proxy: Any,
    ) -> Any:
        """Send the callback with discord.py's own retries and errors."""
        api = _parsed(Route.BASE)
        path = f"{api.path.rstrip('/')}/interactions/{interaction_id}/{token}/callback"
        route: Any = _Route(api.with_path(path), interaction_id, token)
        await self.request(
            route,
            session,
            payload=params.payload,
            multipart=params.multipart,
            files=params.files,
            **proxy,
        )
        # The least that discord.py reads from a copy.
        return {"interaction": {"id": interaction_id}}
