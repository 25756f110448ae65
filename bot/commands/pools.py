"""/momentum and /threat."""

from typing import Annotated

from bot.cards.card import Card
from bot.cards.pools import pool_card
from bot.commands.declare import Group, Who
from bot.commands.options import Option
from bot.table import Table
from rules.refusal import Refusal
from rules.twod20.pools import Pay

momentum = Group("momentum", "The players' shared pool")
threat = Group("threat", "The GM's pool")

Amount = Annotated[int, Option("How many points. 1 unless you say", low=1, high=9999)]
Total = Annotated[int, Option("What the pool should hold", high=9999)]
PayOption = Annotated[Pay, Option("Pay in Momentum, by adding Threat, or Momentum then Threat")]


@momentum.command("show")
def show_momentum(table: Table) -> Card:
    """Show the pool, with buttons to change it."""
    return _momentum_card(table, f"{table.edition.momentum_name} is {table.pools.momentum}")


@momentum.command("add")
def add_momentum(table: Table, amount: Amount = 1) -> Card:
    """Add Momentum to the pool. Whatever goes over the cap is lost."""
    edition = table.edition
    if lost := table.pools.bank(amount, edition):
        table.note(f"{lost} lost: the pool holds at most {edition.momentum_cap}.")
    return _momentum_card(table, f"{table.member.name} adds {amount} {edition.momentum_name}")


@momentum.command("spend")
def spend_momentum(table: Table, amount: Amount = 1, pay: PayOption = "momentum") -> Card:
    """Spend Momentum from the pool."""
    payment = table.pools.pay(amount, pay, table.edition, "that")
    verb = "pays" if payment.threat else "spends"
    return _momentum_card(table, f"{table.member.name} {verb} {payment.describe(table.edition)}")


@momentum.command("set")
def set_momentum(table: Table, amount: Total) -> Card:
    """Set the pool by hand."""
    name, cap = table.edition.momentum_name, table.edition.momentum_cap
    if amount > cap:
        raise Refusal(
            f"{name} holds at most {cap}. Set less, or raise momentum_cap in /campaign settings."
        )
    table.pools.momentum = amount
    return _momentum_card(table, f"{table.member.name} sets {name} to {amount}")


@threat.command("show")
def show_threat(table: Table) -> Card:
    """Show the GM's pool, with buttons to change it."""
    return _threat_card(table, f"{table.edition.threat_name} is {table.pools.threat}")


@threat.command("add")
def add_threat(table: Table, amount: Amount = 1) -> Card:
    """Add Threat to the GM's pool. Any player may."""
    table.pools.threat += amount
    return _threat_card(table, f"{table.member.name} adds {amount} {table.edition.threat_name}")


@threat.command("spend", who=Who.GM)
def spend_threat(table: Table, amount: Amount = 1) -> Card:
    """Spend Threat from the GM's pool."""
    table.pools.spend_threat(amount, table.edition, "that")
    return _threat_card(table, f"{table.member.name} spends {amount} {table.edition.threat_name}")


@threat.command("set", who=Who.GM)
def set_threat(table: Table, amount: Total) -> Card:
    """Set the GM's pool by hand."""
    table.pools.threat = amount
    return _threat_card(table, f"{table.member.name} sets {table.edition.threat_name} to {amount}")


def _momentum_card(table: Table, title: str) -> Card:
    return pool_card(title, "momentum", table.edition.momentum_name)


def _threat_card(table: Table, title: str) -> Card:
    return pool_card(title, "threat", table.edition.threat_name)
