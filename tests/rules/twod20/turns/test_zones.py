"""Zones, range and Reach."""

import pytest

from rules.refusal import Refusal
from rules.twod20.cover import Cover
from rules.twod20.turns.fight import Combatant, Fight
from rules.twod20.turns.zones import distances_from, read_zones


def fight_in(layout, **places):
    fight = Fight(zones=read_zones(layout))
    for key, zone in places.items():
        fight.join(Combatant(key=key, name=key, zone=zone))
    return fight


@pytest.mark.parametrize(
    ("zone", "expected"),
    [("A", "close"), ("B", "medium"), ("C", "long"), ("D", "extreme"), ("E", "extreme")],
)
def test_range_is_the_number_of_zones_between(zone, expected):
    fight = fight_in("A, B, C, D, E", ada="A", thug=zone)
    assert fight.range_between("ada", "thug") == fight.range_between("thug", "ada") == expected


def test_range_takes_the_shortest_way_and_is_extreme_with_none():
    fight = fight_in("A, B, C, D; a, d; Island", ada="A", thug="D", hermit="Island")
    assert fight.range_between("ada", "thug") == "medium"
    assert fight.range_between("ada", "hermit") == "extreme"


def test_without_zones_only_reach_tells_the_range():
    fight = fight_in("", ada="", thug="")
    assert fight.range_between("ada", "thug") is None
    fight.engage(*fight.combatants)
    assert fight.range_between("ada", "thug") == "close"


def test_moving_or_leaving_ends_reach_both_ways():
    fight = fight_in("A, B", ada="A", bo="A", thug="A")
    ada, bo, thug = fight.combatants
    fight.engage(ada, thug)
    fight.engage(bo, thug)
    fight.place(ada, "B")
    assert (ada.reach, thug.reach) == ([], ["bo"])
    fight.leave(thug)
    assert bo.reach == []


def test_a_passenger_is_where_the_carrier_is():
    fight = fight_in("A, B, C", ada="A", car="A")
    ada, car = fight.combatants
    ada.aboard = "car"
    fight.place(car, "C")
    assert fight.zone_of("ada").name == "C"
    fight.leave(car)
    assert (ada.aboard, ada.zone) == ("", "C")


@pytest.mark.parametrize(
    "layout",
    [
        "Street, Bar cover 2 fragile volatile 4, Roof",
        "Street -> Bar (cover 2 CD, fragile, volatile 4) -> Roof",
        " Street ,Bar,\r\nbar COVER 2 Fragile and volatile 4 > Roof;",
    ],
)
def test_a_layout_reads_the_same_however_it_is_written(layout):
    zones = read_zones(layout)
    assert distances_from(zones, "Street") == {"Street": 0, "Bar": 1, "Roof": 2}
    assert zones[1].cover == Cover(dice=2, fragile=True, volatile=4)


@pytest.mark.parametrize(
    "layout",
    ["cover 2", "Bar cover 99", "Bar cover 2 shiny", "x" * 31, ",".join(map(str, range(49)))],
)
def test_a_bad_layout_is_refused(layout):
    with pytest.raises(Refusal):
        read_zones(layout)
