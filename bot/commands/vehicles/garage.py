"""/vehicle add, show, list, new, edit and remove."""

from copy import deepcopy
from typing import Annotated

from bot.cards.card import Card, dotted
from bot.cards.vehicles import condition_line, profile_lines
from bot.commands.combat.fights import current_fight
from bot.commands.declare import Who, action
from bot.commands.gear.group import item_called
from bot.commands.options import LONGEST_NAME, Option, names_of
from bot.commands.vehicles.finding import (
    VehicleName,
    card_of,
    find_vehicle,
    is_concealed,
    vehicle_group,
)
from bot.state.calls import Button, Choice, Menu, call
from bot.state.sheets import Sheet
from bot.state.vehicles import Aboard
from bot.table import Table
from rules.names import find, fold, matching
from rules.refusal import Refusal
from rules.twod20.character import Tier
from rules.twod20.effects import read_effects
from rules.twod20.gear.inventory import Inventory
from rules.twod20.gear.items import Weapon
from rules.twod20.vehicles.profiles import Profile, common_profiles, read_qualities
from rules.twod20.vehicles.vehicle import LARGEST_SINGLE_ZONE, Vehicle

MOST_VEHICLES = 25
MOST_MODELS = 25
_MOST_IN_A_LIST = 8
_LONGEST_WORD = 30


def _models(table: Table) -> dict[str, Profile]:
    common = {name: it for it in common_profiles().values() for name in (it.name, *it.other_names)}
    return common | {it.name: it for it in table.records.all(Profile)}


def _model_names(table: Table, typed: str) -> list[str]:
    return matching(
        typed, _models(table) if typed else {it.name: 0 for it in _models(table).values()}
    )


def _find_model(table: Table, typed: str) -> Profile:
    models = _models(table)
    return deepcopy(models[find(typed, models, "model of vehicle")])


Model = Annotated[str, Option("Such as Car, Motorcycle or Bus", suggest=_model_names)]
TierOption = Annotated[
    Tier, Option("An NPC vehicle is wrecked by 1, 2 or 3 Harms, and hides its numbers")
]
Scale = Annotated[int | None, Option("Its size. A person is 0, a car 2", high=20)]
Armor = Annotated[int | None, Option("Taken off physical damage", high=99)]
MaxStress = Annotated[int | None, Option("The length of its stress track", low=1, high=99)]
CoverDice = Annotated[int | None, Option("Challenge dice of Cover for those aboard", high=20)]
Sturdy = Annotated[bool | None, Option("Whether that Cover is Sturdy")]
Speed = Annotated[int | None, Option("Zones in one move", high=12)]
Passengers = Annotated[int | None, Option("Seats, the crew's too", low=1, high=60)]
Brawn = Annotated[int | None, Option("Its own Brawn", low=1, high=25)]
Successes = Annotated[int | None, Option("Automatic successes on its Brawn tests", high=9)]
ImpactDice = Annotated[int | None, Option("Challenge dice that it rams with", high=40)]
EffectList = Annotated[str, Option("Its ram's effects, such as knockdown, or none")]
QualityList = Annotated[str, Option("Such as: cargo 2, enclosed, tough 1", longest=200)]
TraitList = Annotated[str, Option("What terrain can single out, such as wheeled, or none")]
WeaponList = Annotated[str, Option("Mounted weapons, with commas between, or none", longest=200)]


@vehicle_group.command("add")
def add(
    table: Table,
    model: Model,
    name: Annotated[str, Option("What to call this one", longest=LONGEST_NAME)] = "",
    tier: TierOption = "pc",
) -> Card:
    """Bring a vehicle into the campaign."""
    if tier != "pc":
        table.need_gm("add an NPC vehicle")
    if len(table.records.names(Vehicle)) >= MOST_VEHICLES:
        raise Refusal(f"A campaign holds at most {MOST_VEHICLES} vehicles. Use /vehicle remove.")
    profile = _find_model(table, model)
    numbered = (profile.name, *(f"{profile.name} {n}" for n in range(2, 2 * MOST_VEHICLES)))
    name = name or next((it for it in numbered if not _is_taken(table, it)), profile.name)
    _need_free_name(table, name)
    added = Vehicle(key=table.new_key(), name=name, profile=profile, tier=tier)
    added.mounts = _mounts(table, profile.weapons)
    return card_of(table, table.records.add_new(added))


@vehicle_group.command("show")
def show_named(table: Table, name: VehicleName = "") -> Card:
    """Show a vehicle, with buttons to get in, drive and repair it."""
    shown = find_vehicle(table, name)
    if is_concealed(table, shown) and table.setup.trusts(table.seat):
        return details(table, shown.key)
    return card_of(table, shown)


@action("vehicle.show")
def show(table: Table, vehicle: str) -> Card:
    """Draw a vehicle."""
    return card_of(table, table.records.need(Vehicle, vehicle))


@action("vehicle.details", who=Who.GM)
def details(table: Table, vehicle: str) -> Card:
    """Show the GM an NPC vehicle with its numbers."""
    card = card_of(table, table.records.need(Vehicle, vehicle), in_full=True)
    card.subject, card.private = call("vehicle.details", vehicle=vehicle), True
    return card


@vehicle_group.command("list")
def list_vehicles(table: Table) -> Card:
    """List the campaign's vehicles."""
    vehicles = table.records.all(Vehicle)
    if not vehicles:
        return Card(
            "There is no vehicle yet", [f"/vehicle add has {', '.join(common_profiles())}."]
        )
    lines = [dotted(it.name, condition_line(it, concealed=True)) for it in vehicles]
    choices = [Choice(it.name, it.key) for it in vehicles]
    return Card("Vehicles", lines, [Menu("Show one", call("vehicle show"), "name", choices)])


@vehicle_group.command("new", who=Who.GM)
def new(
    table: Table,
    name: Annotated[str, Option("What the model is called", longest=_LONGEST_WORD)],
    like: Annotated[
        str,
        Option("The model whose numbers it starts from. Car unless you say", suggest=_model_names),
    ] = "Car",
    scale: Scale = None,
    armor: Armor = None,
    stress: MaxStress = None,
    cover: CoverDice = None,
    sturdy_cover: Sturdy = None,
    speed: Speed = None,
    passengers: Passengers = None,
    brawn: Brawn = None,
    brawn_successes: Successes = None,
    impact: ImpactDice = None,
    effects: EffectList = "",
    qualities: QualityList = "",
    traits: TraitList = "",
    weapons: WeaponList = "",
) -> Card:
    """Define a model of the campaign's own, or redefine one. /vehicle add then brings one in."""
    if fold(name) in {
        fold(n) for it in common_profiles().values() for n in (it.name, *it.other_names)
    }:
        raise Refusal(f"{name} is a standard model. Pick another name.")
    old = table.records.named(Profile, name)
    if not old and len(table.records.names(Profile)) >= MOST_MODELS:
        raise Refusal(f"A campaign holds at most {MOST_MODELS} models. Use /vehicle remove model.")
    made = _find_model(table, like)
    made.key, made.name, made.other_names = old.key if old else table.new_key(), name, []
    _set(made, scale=scale, armor=armor, max_stress=stress, cover=cover, speed=speed, brawn=brawn)
    _set(made, sturdy_cover=sturdy_cover, passengers=passengers, impact=impact)
    _set(made, brawn_successes=brawn_successes)
    _set_lists(table, made, effects, qualities, traits, weapons)
    table.records.add(made)
    size = dotted(f"Stress {made.max_stress}", f"Seats {made.passengers}", *made.weapons)
    bring_in = Button("Add one", call("vehicle add", model=name), "primary", each=True)
    return Card(f"New model: {name}", [size, *profile_lines(made)], [bring_in])


@vehicle_group.command("edit", who=Who.GM)
def edit(
    table: Table,
    vehicle: VehicleName = "",
    name: Annotated[str, Option("A new name", longest=LONGEST_NAME)] = "",
    stress: Annotated[int | None, Option("Stress taken", high=99)] = None,
    harms: Annotated[
        str, Option("How many Harms, or their names with commas between", longest=250)
    ] = "",
    tier: Annotated[Tier | None, Option("pc, or the tier of an NPC vehicle")] = None,
    moving: Annotated[bool | None, Option("Whether it must be driven or lose control")] = None,
    stuck: Annotated[bool | None, Option("Whether it is Stuck")] = None,
    spun: Annotated[bool | None, Option("Whether it faces the wrong way")] = None,
    inside: Annotated[
        str, Option("Above Scale 3: its own zones, with commas between", longest=250)
    ] = "",
    max_stress: MaxStress = None,
    scale: Scale = None,
    armor: Armor = None,
    cover: CoverDice = None,
    sturdy_cover: Sturdy = None,
    speed: Speed = None,
    passengers: Passengers = None,
    brawn: Brawn = None,
    brawn_successes: Successes = None,
    impact: ImpactDice = None,
    effects: EffectList = "",
    qualities: QualityList = "",
    traits: TraitList = "",
    weapons: WeaponList = "",
) -> Card:
    """Set anything about one vehicle by hand. Giving its weapons again restocks their Reloads."""
    edited = find_vehicle(table, vehicle)
    before, profile = deepcopy(edited), edited.profile
    if name and fold(name) != fold(edited.name):
        _need_free_name(table, name)
    _set(edited, name=name or None, stress=stress, tier=tier)
    _set(edited.motion, moving=moving, stuck=stuck, spun=spun)
    _set(profile, scale=scale, armor=armor, max_stress=max_stress, cover=cover, speed=speed)
    _set(profile, sturdy_cover=sturdy_cover, passengers=passengers, impact=impact, brawn=brawn)
    _set(profile, brawn_successes=brawn_successes)
    _set_lists(table, profile, effects, qualities, traits, weapons)
    edited.stress = min(edited.stress, profile.max_stress)
    if weapons:
        edited.mounts = _mounts(table, profile.weapons)
    if harms:
        edited.harms = _read_harms(harms, edited.harms)
    if inside:
        _divide(edited, _words(inside))
    if edited == before:
        raise Refusal("That changes nothing. Add an option, such as stress or stuck.")
    table.note("Set by hand.")
    return card_of(table, edited)


@vehicle_group.command("remove", who=Who.GM)
def remove(
    table: Table,
    name: Annotated[str, Option("Which vehicle", suggest=names_of(Vehicle))] = "",
    model: Annotated[
        str, Option("Or one of the campaign's own models", suggest=names_of(Profile))
    ] = "",
) -> Card:
    """Take a vehicle out of the campaign. Those aboard are left standing where it was."""
    if bool(name) == bool(model):
        raise Refusal("Give the name of a vehicle to remove, or else a model.")
    if model:
        table.records.remove(own := table.records.find(Profile, model, "model of the campaign's"))
        return Card(f"The model {own.name} is removed", ["Vehicles made from it stay."])
    removed = find_vehicle(table, name)
    for occupant in removed.occupants:
        table.records.remove(table.records.need(Aboard, occupant.character))
    fight = current_fight(table)
    if fight and (on_board := fight.get(removed.key)):
        fight.leave(on_board)
    table.records.remove(removed)
    return Card(f"{removed.name} is removed", ["/undo brings it back."])


def _is_taken(table: Table, name: str) -> bool:
    return bool(table.records.named(Vehicle, name) or table.records.named(Sheet, name))


def _need_free_name(table: Table, name: str) -> None:
    if _is_taken(table, name):
        raise Refusal(f"A vehicle or a character is already called {name}. Pick another name.")


def _set(changed: object, **values: object) -> None:
    for field, value in values.items():
        if value is not None:
            setattr(changed, field, value)


def _set_lists(
    table: Table, profile: Profile, effects: str, qualities: str, traits: str, weapons: str
) -> None:
    if effects:
        profile.impact_effects = read_effects(",".join(_words(effects, len(effects))))
    if qualities:
        profile.qualities = read_qualities(",".join(_words(qualities, most=12)))
    if traits:
        profile.traits = _words(traits)
    if weapons:
        profile.weapons = [it.name for it in _mounts(table, _words(weapons, LONGEST_NAME)).items]


def _words(text: str, longest: int = _LONGEST_WORD, most: int = _MOST_IN_A_LIST) -> list[str]:
    words = [it.strip() for it in text.split(",") if it.strip() and fold(it) != "none"]
    if len(words) > most or any(len(it) > longest for it in words):
        raise Refusal(f"That list takes {most} entries of up to {longest} characters. Shorten it.")
    return list(dict.fromkeys(words))


def _mounts(table: Table, names: list[str]) -> Inventory:
    mounts = Inventory()
    for name in names:
        weapon = item_called(table, name)
        if not isinstance(weapon, Weapon) or weapon.kind != "ranged":
            raise Refusal(f"{weapon.name} is not a ranged weapon, so it cannot be mounted.")
        mounts.give(weapon)
    return mounts


def _read_harms(text: str, old: list[str]) -> list[str]:
    if not text.isdecimal():
        return _words(text)
    if len(text) > 2:
        raise Refusal("harms takes a number up to 99, or names. Give fewer.")
    return [*old, *[""] * int(text)][: int(text)]


def _divide(vehicle: Vehicle, rooms: list[str]) -> None:
    if rooms and vehicle.profile.scale <= LARGEST_SINGLE_ZONE:
        raise Refusal(
            f"Only a vehicle above Scale {LARGEST_SINGLE_ZONE} has zones inside it. Raise its scale."
        )
    vehicle.rooms = rooms
    for occupant in vehicle.occupants:
        if occupant.room not in rooms:
            occupant.room = rooms[0] if rooms else ""
