"""The /odds command, and what its subcommands share."""

from typing import Annotated

from bot.commands.declare import Group
from bot.commands.options import Option

odds = Group("odds", "Exact chances, before the dice are rolled", anywhere=True)

OnlyMe = Annotated[bool, Option("Show it only to you")]
