"""/odds chase, and the chances on a chase's buttons."""

import pytest

SCORES = "agility 9 move 3 coordination 9 operate 3"
START = "/chase start pursuer:Ada quarry:Bo style:track"


@pytest.fixture
async def runners(table):
    await table("/campaign gm gm", f"/npc add name:Thug stats:{SCORES}")
    for name in ("Ada", "Bo"):
        await table(f"as {name}", f"/character new name:{name} stats:{SCORES}")
    await table("as gm")
    return table


async def caught(table):
    return float((await table("/odds chase")).facts["caught"])


async def test_equal_runners_in_the_middle_are_even(runners):
    await runners(START, "as Ada")
    before = await runners.state()
    reply = await runners("/odds chase")
    assert reply.card.title == "Bo: 50% to be caught, 50% to escape"
    assert (reply.facts["chance"], reply.facts["escaped"]) == ("0.500000000", "0.500000000")
    assert not reply.private
    assert reply.card.picture.draw().startswith(b"\x89PNG")
    assert await runners.state() == before


async def test_the_longest_track_is_solved(runners):
    await runners(f"{START} pace:40 max_distance:11 distance:6")
    assert await caught(runners) == pytest.approx(0.5, abs=1e-9)


async def test_dice_on_the_table_count_before_they_are_applied(runners):
    await runners(START, "dice 1 1", "press Roll for Ada")
    half_rolled = await caught(runners)
    await runners("dice 19 19 2 2 2 2 2", "press Roll for Bo")
    won = await caught(runners)
    await runners("press Apply")
    assert 0.5 < half_rolled < won == await caught(runners)


async def test_resistance_that_nobody_can_pass_never_ends(runners):
    reply = await runners(f"{START} resistance:10", "/odds chase")
    assert "Never ends 100%" in reply.text
    assert (float(reply.facts["caught"]), reply.facts["mean"]) == (0, None)


async def test_a_chase_with_a_hidden_npc_is_for_the_gm_alone(runners):
    await runners("/chase start pursuer:Thug quarry:Bo style:track")
    assert (await runners("/odds chase")).private
    await runners("as Bo")
    assert "hidden" in await runners.refuses("/odds chase")
    assert "%" not in "".join((await runners("press Buy dice")).buttons)
    waiting = await runners("dice 5 19", "press Roll for Bo")
    assert "%" not in "".join(waiting.buttons)


async def test_buttons_show_the_chance_to_win_the_exchange(runners):
    # Equal sides draw 0.16² + 0.44² + 0.3425² + 0.055² + 0.0025² of the time.
    offers = await runners(START, "as Ada", "press Buy dice")
    assert offers.buttons[0] == "Roll for Ada · wins 33%"
    waiting = await runners("dice 5 19", "press Roll for Ada")
    assert waiting.buttons[:2] == ["Roll for Bo · wins 40%", "+1 die: 1 Threat · wins 67%"]


async def test_it_needs_a_track(table):
    assert "/chase start" in await table.refuses("/odds chase")
