import pytest

from rules.sprawl.gear import explosives, payloads, weapons
from rules.sprawl.market import Market
from rules.sprawl.ruleset import sprawl_ruleset

PRICES = """
Combat Blade 10; Maul 10; Flail 10; Shock Glove 35 (+2d10); Stun Baton 85 (+4d10); Pistol 10;
SMG 15; Assault Rifle 20; Shotgun 20; Grenade Launcher 130 (+3d10); Auto-Cannon 120 (+3d10);
Sniper Rifle 230 (+3d10); Rocket Launcher 185 (+3d10); Fragmentation Grenade 30;
Fragmentation Rocket 35; Tear Gas Grenade 15 (+1d10); Incendiary Grenade 30 (+2d10);
Incendiary Rocket 50 (+2d10); Flash Grenade 20 (+1d10); Smoke Grenade 10 (+2d10);
Armor-Piercing Rocket 115
"""


def test_prices_are_the_chapters():
    prices = [f"{it} {Market().price(it, sprawl_ruleset())}" for it in (*weapons(), *explosives())]
    assert prices == [entry.strip() for entry in PRICES.split(";")]


@pytest.mark.parametrize(
    ("name", "profile"),
    [
        ("Pistol", ((0, 8, 16), (0, 1), 3, 1, False)),
        ("SMG", ((0, 10, 20), (1, 0), 3, 2, False)),
        ("Assault Rifle", ((1, 12, 24), (0, 0), 3, 2, False)),
        ("Shotgun", ((1, 4, 18), (0, 1), 3, 1, False)),
        ("Grenade Launcher", ((1, 16, 32), (0, 1), 0, 0, True)),
        ("Auto-Cannon", ((1, 16, 32), (0, 0), 4, 3, True)),
        ("Sniper Rifle", ((1, 12, 60), (1, 0), 4, 1, True)),
        ("Rocket Launcher", ((1, 20, 72), (0, 0), 0, 0, True)),
    ],
)
def test_ranged_profiles_are_the_chapters(name, profile):
    it = weapons()[name]
    assert (it.ranges, it.to_hit, it.power, it.reliability, it.heavy) == profile


def test_payload_power_and_radius_are_the_chapters():
    assert {it.name: (it.power, it.radius) for it in payloads().values()} == {
        "Fragmentation": (3, 2),
        "Tear Gas": (0, 3),
        "Incendiary": (2, 3),
        "Flash": (0, 4),
        "Smoke": (0, 3),
        "Armor-Piercing": (0, 0),
    }
