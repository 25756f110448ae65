"""/odds chase."""

from functools import partial

from bot.cards.card import Card, dotted
from bot.cards.odds.pursuit import chase_findings
from bot.commands.chases.exchanges import apply, attempt_of, faster_by, rolls_of, win_in
from bot.commands.chases.track import lead_of, open_exchange, running_track, vehicle_on
from bot.commands.odds.group import OnlyMe, need_campaign, odds
from bot.commands.rolls.chances import (
    odds_may_use,
    prospect_of,
    rehearsed_roll,
    stage_for,
    with_gm_rights,
)
from bot.commands.vehicles.finding import is_concealed
from bot.state.chases import Runner, TrackChase
from bot.table import Table
from rules.refusal import Refusal
from rules.twod20.chases.pursuit import SIDES, Side, pursuit_dice
from rules.twod20.odds.damage import check_size
from rules.twod20.odds.prospect import already_rolled
from rules.twod20.odds.pursuit import Contender, check_length


@odds.command("chase")
def chase_odds(table: Table, secret: OnlyMe = False) -> Card:
    """See the chances of catch and escape on the Pursuit Track, if nobody spends anything.

    Where a side's numbers are hidden, only the GM may ask, and the answer is private.
    """
    need_campaign(table, "/odds chase")
    stage = stage_for(table, with_gm_rights(table))
    chase = running_track(stage)
    runners = [chase.runner(side) for side in SIDES]
    if hidden := [it.name for it in runners if not _may_use(table, it, private=True)]:
        raise Refusal(f"{hidden[0]}'s numbers are hidden, so only the GM can see these odds.")
    check_length(chase.pursuit)
    is_applied = _apply_any_win(stage, chase)
    pursuit = chase.pursuit
    if pursuit.outcome:
        raise Refusal("The last exchange ends the chase. Press Apply on it: /chase board finds it.")
    sides = {side: _contender(stage, chase, side) for side in SIDES}
    standing = dotted(
        f"Distance {pursuit.distance} of {pursuit.max_distance}",
        f"Pace {pursuit.pace} of {pursuit.max_pace}",
        chase.resistance and f"Resistance {chase.resistance}",
        is_applied and "once the last exchange is applied",
    )
    names = {side: chase.runner(side).name for side in SIDES}
    return Card(
        "Odds of the chase",
        [standing, "If nobody spends anything:"],
        private=secret or not all(_may_use(table, it, private=False) for it in runners),
        slow_part=partial(chase_findings, pursuit, chase.resistance, sides, names, table.edition),
    )


def _may_use(table: Table, runner: Runner, *, private: bool) -> bool:
    vehicle = vehicle_on(table, runner)
    if (
        vehicle
        and is_concealed(table, vehicle)
        and not (private and table.setup.trusts(table.seat))
    ):
        return False
    return odds_may_use(table, lead_of(table, runner), private=private)


def _apply_any_win(stage: Table, chase: TrackChase) -> bool:
    """Move the rehearsal's track by an exchange that has been won, and tell if there was one."""
    exchange = open_exchange(stage, chase)
    win = win_in(stage, exchange) if exchange else None
    if win:
        apply(stage, win.roll.key)
    return win is not None


def _contender(stage: Table, chase: TrackChase, side: Side) -> Contender:
    exchange, runner = open_exchange(stage, chase), chase.runner(side)
    rolled = rolls_of(stage, exchange).get(side) if exchange and exchange.waiting_for else None
    if rolled:
        next_test = already_rolled(rolled.test)
    else:
        next_test = prospect_of(stage, rehearsed_roll(stage, attempt_of(stage, chase, side)))
    if vehicle := vehicle_on(stage, runner):
        vehicle.motion.spun = False
    usual = rehearsed_roll(stage, attempt_of(stage, chase, side))
    dice = pursuit_dice(usual.skill_rating, faster_by(stage, chase, side))
    check_size(dice, stage.edition)
    return Contender(prospect_of(stage, usual), next_test, dice, runner.hindrance)
