"""Where each movement action would take a vehicle, and the controls that offer them."""

from typing import NamedTuple

from bot.cards.card import Card, dotted
from bot.commands.combat.fights import current_fight, zone_of
from bot.commands.vehicles.mustering import road_chase
from bot.state.calls import MOST_CHOICES, Button, Call, Choice, Menu, call
from bot.table import Table
from rules.names import counted
from rules.twod20.chases.route import way_between
from rules.twod20.turns.zones import distances_from
from rules.twod20.vehicles.movement import (
    MOVE_NAMES,
    Move,
    hazard_of,
    jolts_crew,
    needs_test,
    zones_for,
)
from rules.twod20.vehicles.vehicle import Vehicle

MAJOR_MOVES: tuple[Move, ...] = ("careful", "hasty", "focused")
_BY_THE_SHORTCUT = "Hasty, by the shortcut"
_MOST_TESTS_NAMED = 3
# As far as a move with no map can be pushed.
_OPEN_COUNTRY = 30


class Course(NamedTuple):
    """A movement action, and where it is aimed. On a road, no aim means the goal."""

    move: Move
    to: str = ""
    shortcut: bool = False

    def call(self, vehicle: Vehicle) -> Call:
        """Give the command that drives it."""
        return call("vehicle drive", vehicle=vehicle.key, **self._asdict())


def way_of(table: Table, vehicle: Vehicle, course: Course) -> list[str]:
    """List the zones between a vehicle and its aim, however far it gets."""
    fight, here = current_fight(table), zone_of(table, vehicle.key)
    if course.move == "maneuver":
        return []
    if not (fight and here):
        return [""] * _OPEN_COUNTRY
    road = road_chase(table)
    aim = course.to or (road.route.goal if road else here.name)
    closed = road.route.off_road if road and not course.shortcut else []
    return way_between(fight.zones, here.name, aim, closed)


def offer_courses(table: Table, vehicle: Vehicle, card: Card, *, major: bool, minor: bool) -> None:
    """Put the movement actions first on a card, each with where it ends and what it meets."""
    controls: list[Button | Menu] = []
    for label, course in (_likely_courses(table, vehicle) if major else {}).items():
        card.lines.append(f"{label}: {describe(table, vehicle, course)}")
        controls.append(Button(label, course.call(vehicle), "primary"))
    if minor:
        within = Course("maneuver").call(vehicle)
        card.lines.append("Maneuver: stay in this zone, as a minor action")
        controls.append(Button("Maneuver", within))
        controls += [Button("Pull up", within.with_options(stop=True))] * vehicle.motion.moving
    if major and (others := _other_courses(table, vehicle)):
        choices = [
            Choice(
                f"{it.move.title()}: {describe(table, vehicle, it)}",
                f"{it.move} {it.shortcut:d} {it.to}",
            )
            for it in others[:MOST_CHOICES]
        ]
        controls.append(Menu("Drive to", call("drive.to", vehicle=vehicle.key), "course", choices))
    card.controls[:0] = controls


def describe(table: Table, vehicle: Vehicle, course: Course) -> str:
    """Say where a course ends, and the Difficulty of each test on the way."""
    way = _crossed(table, vehicle, course)
    fight = current_fight(table)
    terrain = {it.name: it.terrain for it in (fight.zones if fight else [])}
    hazards = ((name, hazard_of(vehicle, terrain[name], course.move)) for name in way if name)
    met = [
        f"{it.difficulty + jolts_crew(course.move)} {'there' if name == way[-1] else f'at {name}'}"
        for name, it in hazards
        if it
    ]
    if len(met) > _MOST_TESTS_NAMED:
        met[_MOST_TESTS_NAMED:] = [f"and {len(met) - _MOST_TESTS_NAMED} more"]
    end = f"to {way[-1]}" if way and way[-1] else counted(len(way), "zone")
    end = f"back {end}" if way and _is_behind(table, vehicle, way[-1]) else end
    return dotted(
        f"{end} or further" if course.move == "focused" else end,
        needs_test(vehicle, course.move) and "takes a test",
        f"terrain Difficulty {', '.join(met)}" if met else any(way) and "no terrain test",
    )


def _is_behind(table: Table, vehicle: Vehicle, zone: str) -> bool:
    """Tell whether a zone of a chase's road is one that a vehicle has passed."""
    chase, here = road_chase(table), zone_of(table, vehicle.key)
    road = chase.route.road if chase else []
    return bool(here and here.name in road and zone in road[: road.index(here.name)])


def _crossed(table: Table, vehicle: Vehicle, course: Course) -> list[str]:
    return way_of(table, vehicle, course)[: zones_for(vehicle, course.move)]


def _likely_courses(table: Table, vehicle: Vehicle) -> dict[str, Course]:
    """Give the courses that get a button: straight on, by a shortcut, and up to the quarry."""
    courses = {MOVE_NAMES[move]: Course(move) for move in MAJOR_MOVES}
    courses = {name: it for name, it in courses.items() if way_of(table, vehicle, it)}
    road = road_chase(table)
    if not (road and courses):
        return courses
    ahead = _crossed(table, vehicle, Course("hasty"))
    if _crossed(table, vehicle, cut := Course("hasty", shortcut=True)) != ahead:
        courses[_BY_THE_SHORTCUT] = cut
    quarry = zone_of(table, road.quarry)
    ends = [_crossed(table, vehicle, it)[-1:] for it in courses.values()]
    if quarry and quarry.name in ahead and [quarry.name] not in ends:
        slow = quarry.name in _crossed(table, vehicle, Course("careful"))
        move: Move = "careful" if slow else "hasty"
        courses[f"{move.title()}, to draw level"] = Course(move, quarry.name)
    return courses


def _other_courses(table: Table, vehicle: Vehicle) -> list[Course]:
    """List the gentlest way to each zone in range, and Focused Driving towards the rest."""
    fight, here = current_fight(table), zone_of(table, vehicle.key)
    if not (fight and here):
        return []
    road, courses = road_chase(table), []
    careful, hasty = zones_for(vehicle, "careful"), zones_for(vehicle, "hasty")
    for name, steps in distances_from(fight.zones, here.name).items():
        by_road = len(way_of(table, vehicle, Course("hasty", name))) if 0 < steps <= hasty else 0
        if by_road:
            steps = by_road if by_road <= hasty else steps
            courses.append(
                Course("careful" if steps <= careful else "hasty", name, steps < by_road)
            )
        elif steps and not road:
            courses.append(Course("focused", name))
    likely = _likely_courses(table, vehicle)
    if _BY_THE_SHORTCUT in likely:
        courses.append(Course("focused", shortcut=True))
    on_buttons = [(it.move, _crossed(table, vehicle, it)) for it in likely.values()]
    return [it for it in courses if (it.move, _crossed(table, vehicle, it)) not in on_buttons]
