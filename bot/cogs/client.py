"""The Discord client."""

import hashlib
import json
import logging
from random import Random

import discord
from discord.ext import commands

from bot.cogs.controls import Controls
from bot.cogs.responder import Responder
from bot.cogs.slash import SlashCommands
from bot.runner import Runner
from bot.settings import Settings
from bot.store.process import recall, remember

log = logging.getLogger(__name__)


class MomentumBot(commands.AutoShardedBot):
    """Answers interactions and nothing else, so it needs no privileged intent."""

    def __init__(
        self, settings: Settings, *, force_sync: bool = False, chance: Random | None = None
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        self._settings = settings
        self._force_sync = force_sync
        self._chance = chance
        self.responder: Responder | None = None

    async def setup_hook(self) -> None:
        """Open the database, load the cogs, and tell Discord of changed commands."""
        runner = await Runner.open(self._settings.database, self._chance)
        self.responder = Responder(runner)
        await self.add_cog(SlashCommands(self.tree, self.responder))
        await self.add_cog(Controls(self.responder))
        # Of several processes, one is enough.
        if self.shard_ids is None or 0 in self.shard_ids:
            await self._sync_if_changed(runner)

    async def on_ready(self) -> None:
        """Tell the operator that play can start."""
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))

    async def close(self) -> None:
        """Finish the commands in flight, close the database, and leave Discord."""
        if responder := self.responder:
            self.responder = None
            await responder.close()
        await super().close()

    async def _sync_if_changed(self, runner: Runner) -> None:
        guild = discord.Object(self._settings.dev_guild) if self._settings.dev_guild else None
        if guild:
            self.tree.copy_global_to(guild=guild)
        declared = [it.to_dict(self.tree) for it in self.tree.get_commands(guild=guild)]
        digest = hashlib.sha256(json.dumps(declared, sort_keys=True).encode()).hexdigest()
        memo = f"commands:{self.application_id}:{self._settings.dev_guild or 'global'}"
        if self._force_sync or await runner.database.run(lambda db: recall(db, memo)) != digest:
            await self.tree.sync(guild=guild)
            await runner.database.run(lambda db: remember(db, memo, digest))
            log.info("Sent %d commands to Discord", len(declared))
