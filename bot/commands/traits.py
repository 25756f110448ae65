"""/trait: the facts of a scene."""

from typing import Annotated, Literal

from bot.cards.card import Card, dotted
from bot.commands.declare import Group, Who
from bot.commands.options import LONGEST_NAME, Option
from bot.state.calls import Call, Choice, Field, Form, Menu, call
from bot.state.rolls import Term
from bot.table import Table
from rules.names import find, fold, matching
from rules.refusal import Refusal
from rules.twod20.scenes import Scene, Trait, TraitEffect

MOST_TRAITS = 25
_EFFECTS = {"helps": "Difficulty -1", "hinders": "Difficulty +1", "either": "Difficulty ±1"}

trait = Group("trait", "Facts about the scene that make tests easier or harder")


def _traits(table: Table) -> dict[str, Trait]:
    return {it.name: it for it in table.records.only(Scene).traits}


def _find(table: Table, typed: str) -> str:
    return find(typed, _traits(table), f"{table.edition.trait_word} in this scene")


def _trait_names(table: Table, typed: str) -> list[str]:
    return matching(typed, _traits(table))


def _trait_lists(table: Table, typed: str) -> list[str]:
    earlier, comma, last = typed.rpartition(",")
    traits = _traits(table)
    return [
        f"{earlier}{comma} {name} {change:+}".strip()
        for name in matching(last, traits)
        for change in traits[name].changes
    ]


TraitNames = Annotated[
    str, Option("Scene traits that bear on it, with commas between", suggest=_trait_lists)
]


def trait_terms(table: Table, typed: str) -> list[Term]:
    """Read "Darkness, Fog -1" as changes to a Difficulty."""
    terms = {}
    for part in filter(None, map(str.strip, typed.split(","))):
        signed = part.endswith(("+1", "-1"))
        name = _find(table, part[:-2].strip() if signed else part)
        changes = (int(part[-2:]),) if signed else _traits(table)[name].changes
        if len(changes) > 1:
            raise Refusal(f'{name} can help or hinder. Write "{name} -1" or "{name} +1".')
        terms[name] = Term(name, changes[0])
    return list(terms.values())


def place_trait(table: Table, placed: Trait) -> None:
    """Add a trait to the scene."""
    traits, word = table.records.only(Scene).traits, table.edition.trait_word
    if "," in placed.name:
        raise Refusal(f"The name cannot hold a comma. Add one {word} at a time.")
    if any(fold(it.name) == fold(placed.name) for it in traits):
        raise Refusal(f"The scene already has {placed.name}. Pick another name, or remove it.")
    if len(traits) >= MOST_TRAITS:
        raise Refusal(f"A scene holds at most {MOST_TRAITS} {word}s. Use /trait remove first.")
    traits.append(placed)


def trait_form(table: Table, title: str, then: Call) -> Form:
    """Ask for the trait that a spend makes. `then` takes `name` and `replaces`."""
    worded = table.edition.worded
    title = worded(title)
    if not (table.edition.spends_change_traits and (old := list(_traits(table)))):
        return Form(title, then, [Field("name", worded("The trait"), example="High ground")])
    fields = [
        Field("name", worded("The new trait, unless you only remove one"), required=False),
        Field("replaces", worded("The trait to change or remove"), required=False, example=old[-1]),
    ]
    return Form(title, then, fields)


def make_trait(table: Table, name: str, replaces: str, *, adversary: bool) -> str:
    """Create, change or remove a trait to a side's advantage, and name what was done."""
    edition = table.edition
    if replaces:
        if not edition.spends_change_traits:
            raise Refusal(
                f"Here a spend only creates {edition.trait_word}s. The GM can use /trait remove."
            )
        replaces = _find(table, replaces)
        table.records.only(Scene).traits.remove(_traits(table)[replaces])
    if not name:
        return f"removing {replaces}"
    place_trait(table, Trait(name, "hinders" if adversary else "helps"))
    return f"changing {replaces} to {name}" if replaces else f"the {edition.trait_word} {name}"


@trait.command("add")
def add(
    table: Table,
    name: Annotated[str, Option("Such as Darkness or High ground", longest=LONGEST_NAME)],
    effect: Annotated[TraitEffect, Option("What it does to the players' tests")] = "either",
    pay: Annotated[
        Literal["nothing", "momentum", "threat", "mixed", "gm"],
        Option("Who pays its price: the players, in Momentum or added Threat, or the GM's pool"),
    ] = "nothing",
    lasting: Annotated[bool, Option("Keep it when the scene ends")] = False,
) -> Card:
    """Add a trait to the scene.

    It is free unless you say who pays, since most traits come from the story or a test. Name it in
    the traits option of /test or /ask, or apply it afterwards under More on a roll's card.
    """
    place_trait(table, Trait(name, effect, lasting))
    edition = table.edition
    if pay == "gm":
        table.need_gm(f"spend {edition.threat_name}")
        table.pools.spend_threat(edition.trait_price, edition, edition.worded("a trait"))
        table.note(f"The GM spent {edition.trait_price} {edition.threat_name}.")
    elif pay != "nothing":
        payment = table.pools.pay(edition.trait_price, pay, edition, edition.worded("a trait"))
        table.note(f"Paid {payment.describe(edition)}.")
    return _card(table, f"New {edition.trait_word}: {name}")


@trait.command("list")
def list_traits(table: Table) -> Card:
    """Show the scene's traits."""
    return _card(table, table.edition.worded("Traits of this scene"))


@trait.command("remove", who=Who.GM)
def remove(table: Table, name: Annotated[str, Option("Which trait", suggest=_trait_names)]) -> Card:
    """Remove a trait from the scene."""
    name = _find(table, name)
    table.records.only(Scene).traits.remove(_traits(table)[name])
    return _card(table, f"{name} is gone")


def _card(table: Table, title: str) -> Card:
    traits = _traits(table)
    lines = [
        dotted(it.name, _EFFECTS[it.effect], it.lasting and "lasting") for it in traits.values()
    ]
    card = Card(title, lines, subject=call("trait list"), shows_pools=True)
    if traits:
        choices = [Choice(name, name) for name in traits]
        label = table.edition.worded("Remove a trait (GM)")
        card.controls.append(Menu(label, call("trait remove"), "name", choices))
    else:
        card.lines.append(f"The scene has no {table.edition.trait_word}s. /trait add makes one.")
    return card
