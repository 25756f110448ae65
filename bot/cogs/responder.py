"""Answering an interaction in time, with whatever the runner replied."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from bot.cards.card import Card
from bot.cogs.layout import modal_of, view_of
from bot.cogs.seats import seat_of
from bot.exchange import Press, Reply, Request, Shown, refused
from bot.runner import Runner, report_bug
from bot.state.calls import Call
from rules.refusal import Refusal

log = logging.getLogger(__name__)

# Discord allows 3 seconds, and the way here and back takes part of them.
DEFER_AFTER_SECONDS = 1.5
_SHUTDOWN_SECONDS = 20

ReadDeed = Callable[[], Awaitable[Call | Press]]
_NETWORK_TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)


class Responder:
    """Takes every interaction to the runner, and its reply back."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self._in_flight: set[asyncio.Future[None]] = set()
        self._closing = False

    async def answer(
        self, interaction: discord.Interaction, read: ReadDeed, *, private: bool = False
    ) -> None:
        """Carry out an interaction. `private` is how a slow reply is announced."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._in_flight.add(done)
        delivery = _Delivery(interaction, private)
        try:
            try:
                await delivery.send(await self._reply(interaction, read))
            except _NETWORK_TROUBLE as error:
                log.warning("Could not deliver the reply to %s: %s", interaction.id, error)
            except Exception as error:
                await delivery.apologise(error)
        finally:
            delivery.stop_clock()
            self._in_flight.discard(done)
            done.set_result(None)

    async def close(self) -> None:
        """Take no more work, finish what is in flight, and close the database."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=_SHUTDOWN_SECONDS)
        await self.runner.close()

    async def _reply(self, interaction: discord.Interaction, read: ReadDeed) -> Reply:
        if self._closing:
            return refused("The bot is restarting, and nothing was changed. Try again in a moment.")
        try:
            deed = await read()
        except Refusal as refusal:
            return refused(str(refusal))
        return await self.runner.run(Request(seat_of(interaction), deed, interaction.id))


class _Delivery:
    """One interaction's way back, which defers by itself if the reply is late."""

    def __init__(self, interaction: discord.Interaction, private: bool) -> None:
        self._interaction = interaction
        self._private = private
        self._deferring: asyncio.Task[object] | None = None
        # Whether Discord shows "thinking…", which a message must replace.
        self._thinking = False
        self._clock = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)

    def stop_clock(self) -> None:
        self._clock.cancel()

    async def send(self, reply: Reply) -> None:
        edit = await _message(reply.edit) if reply.edit else None
        post = await _message(reply.post) if reply.post else None
        await self._stop_deferring()
        if reply.form and self._deferring:
            await self.send(refused("The bot was too slow to open that form. Try it again."))
        elif reply.form:
            await self._interaction.response.send_modal(modal_of(*reply.form))
        if edit:
            await self._edit(edit, must_arrive=post is None)
        if post and reply.post:
            await self._post(post, reply.post.card.private)

    async def apologise(self, error: Exception) -> None:
        try:
            await self.send(report_bug(error, "If the command went through, it is in /log."))
        except _NETWORK_TROUBLE as trouble:
            log.warning("Could not report the bug to %s: %s", self._interaction.id, trouble)

    def _defer(self) -> None:
        # A press is acknowledged silently, which leaves both an edit and a new message open.
        self._thinking = self._interaction.message is None
        response = self._interaction.response
        self._deferring = asyncio.create_task(
            response.defer(ephemeral=self._private, thinking=self._thinking)
        )

    async def _stop_deferring(self) -> None:
        self._clock.cancel()
        if self._deferring:
            await self._deferring

    async def _edit(self, message: dict[str, Any], *, must_arrive: bool) -> None:
        interaction = self._interaction
        message["attachments"] = message.pop("files", [])
        try:
            if interaction.response.is_done():
                await interaction.edit_original_response(**message)
            else:
                await interaction.response.edit_message(**message)
        except discord.HTTPException as error:
            if must_arrive:
                raise
            log.warning("Could not redraw the card of %s: %s", interaction.id, error)

    async def _post(self, message: dict[str, Any], private: bool) -> None:
        interaction = self._interaction
        if not interaction.response.is_done():
            await interaction.response.send_message(**message, ephemeral=private)
            return
        if self._thinking:
            self._thinking = False
            if private == self._private:
                await self._edit(message, must_arrive=True)
                return
            # The defer fixed who sees its message, and this reply is for someone else.
            neutral = Card("Answered privately" if private else "Posted in the channel")
            await self._edit(await _message(Shown(neutral)), must_arrive=False)
        await interaction.followup.send(**message, ephemeral=private)


async def _message(shown: Shown) -> dict[str, Any]:
    card = shown.card
    pinged = [discord.Object(int(member.id)) for member in card.pings if member.id.isdecimal()]
    message: dict[str, Any] = {"view": view_of(shown)}
    if pinged:
        message["allowed_mentions"] = discord.AllowedMentions(users=pinged)
    files = [discord.File(io.BytesIO(file.data), file.name) for file in card.files]
    if card.picture:
        drawn = await asyncio.to_thread(card.picture.draw)
        files.append(discord.File(io.BytesIO(drawn), card.picture.name))
    return message | {"files": files} if files else message
