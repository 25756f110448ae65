"""Taking each interaction to the runner once, and seeing it through at shutdown."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import discord

from bot.cogs.delivery import Delivery
from bot.cogs.pace import Pace
from bot.cogs.seats import seat_of
from bot.exchange import Press, Reply, Request, refused
from bot.runner import Runner, report_bug
from bot.state.calls import Call
from rules.refusal import Refusal

_SHUTDOWN_SECONDS = 20

ReadDeed = Callable[[], Awaitable[Call | Press]]


class Responder:
    """Takes every interaction to the runner, and its reply back."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self._pace = Pace()
        self._in_flight: dict[int, asyncio.Future[None]] = {}
        self._closing = False

    async def answer(
        self, interaction: discord.Interaction, read: ReadDeed, *, private: bool = False
    ) -> None:
        """Carry out an interaction. `private` is how a slow reply is announced."""
        # Two deliveries in flight would race to defer, and the one with the reply could lose.
        if interaction.id in self._in_flight:
            return
        self._in_flight[interaction.id] = asyncio.get_running_loop().create_future()
        try:
            with Delivery(interaction, private) as delivery:
                await delivery.send(await self._reply(interaction, read))
        finally:
            self._in_flight.pop(interaction.id).set_result(None)

    async def close(self) -> None:
        """Take no more work, finish what is in flight, and close the database."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight.values(), timeout=_SHUTDOWN_SECONDS)
        await self.runner.close()

    async def _reply(self, interaction: discord.Interaction, read: ReadDeed) -> Reply:
        if self._closing:
            return refused("The bot is restarting, and nothing was changed. Try again in a moment.")
        try:
            seat = seat_of(interaction)
            self._pace.admit(seat, time.monotonic())
            deed = await read()
        except Refusal as refusal:
            return refused(str(refusal))
        except Exception as error:
            return report_bug(error, "Nothing was changed.")
        return await self.runner.run(Request(seat, deed, interaction.id))
