"""Random commands and presses by random members, in every ruleset.

RANDOM_GAMES=50 plays that many games of each, for a deeper search than CI's.
"""

import asyncio
import os
import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from bot.exchange import Press, Request
from bot.runner import Runner
from bot.state.calls import Call
from bot.state.campaign import rulesets
from bot.state.people import Seat
from bot.state.sheets import Sheet
from bot.terminal.game import SERVER, member_called
from rules.twod20.edition import Edition
from rules.twod20.tasks import Task
from tests.random_openings import NPC_SECRET, ROLL_SECRET, opening
from tests.random_play import a_command, a_press, an_answer
from tests.terminal_table import TerminalTable, check_limits

GAMES = int(os.environ.get("RANDOM_GAMES", "2"))
MEMBERS = [member_called(name) for name in ("gm", "Ada", "Bo")]
# What only the GM does to a secret: shows it on purpose.
TELLING = ("reveal", "npc show", "npc.show", "campaign settings", "character edit")
# The SRD's own, one with other scores and damage, and one with personal Momentum and no skills.
CHASES = [(it, scene) for it in ("srd", "fallout", "john-carter") for scene in ("road", "track")]
ANY_CHANCE = st.integers(0, 2**32).map(Random)


def seat_of(member):
    return Seat(member, SERVER, "table", manages_server=member.name == "gm")


class Game(RuleBasedStateMachine):
    ruleset = scene = None

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.loop = asyncio.Runner()
        self.wait = self.loop.run
        self.chance = Random()
        self.runner = self.wait(Runner.open(Path(self.folder.name) / "game.db", self.chance))
        self.table = TerminalTable(self.runner)
        self.earlier = []
        self.secrets = {NPC_SECRET, ROLL_SECRET}

    def teardown(self):
        self.wait(self.runner.close())
        self.loop.close()
        self.folder.cleanup()

    def look(self, read):
        return self.wait(self.runner.look(seat_of(MEMBERS[0]), read))

    @initialize(seed=st.integers(0, 2**32))
    def sit_down(self, seed):
        self.chance.seed(seed)
        self.wait(self.table(*opening(self.ruleset, self.scene)))

    @rule(chance=ANY_CHANCE)
    def type_a_command_and_follow_its_cards(self, chance):
        seat = seat_of(chance.choice([MEMBERS[0], *MEMBERS]))
        self.play(
            seat, self.wait(a_command(chance, self.runner, seat, self.ruleset, MEMBERS)), chance
        )
        self.press_buttons(chance)

    @rule(chance=ANY_CHANCE)
    def press_buttons(self, chance):
        for _ in range(chance.randint(1, 6)):
            seat = seat_of(chance.choice([MEMBERS[0], *MEMBERS]))
            cards = [it for it in self.wait(self.runner.cards_in_view(seat)) if it.controls]
            if cards:
                posted = cards[min(int(chance.expovariate(0.8)), len(cards) - 1)]
                control, press = a_press(chance, posted)
                if control.call.name not in ("undo", "campaign gm", "campaign new"):
                    self.play(seat, press, chance, control.call)

    @rule()
    def undo_restores(self):
        if self.earlier:
            self.wait(self.table("as gm", "/undo"))
            assert self.wait(self.table.state()) == self.earlier.pop()
            self.earlier = self.earlier[-90:]

    @invariant()
    def pools_and_tracks_are_within_bounds(self):
        if isinstance(self.ruleset, Edition):
            self.look(check_bounds)

    def play(self, seat, deed, chance, call=None):
        call = call or deed
        note(f"{seat.member.name}: {call} {deed if isinstance(deed, Press) else ''}")
        before, entries = self.wait(self.table.state()), self.look(lambda it: it.log.next_number)
        others_before = self.look(lambda it: what_is_not_theirs(it, seat))
        reply = self.wait(self.runner.run(Request(seat, deed)))
        assert not reply.bug
        if self.look(lambda it: it.log.next_number) > entries:
            assert reply.ok
            self.earlier.append(before)
        else:
            assert self.wait(self.table.state()) == before
        if not seat.manages_server:
            others = self.look(lambda it: what_is_not_theirs(it, seat))
            assert {key: others.get(key) for key in others_before} == others_before
        elif any(word in call.name for word in TELLING):
            self.secrets.clear()
        for shown in filter(None, (reply.edit, reply.post)):
            check_limits(shown)
            if not (shown.card.private and seat.manages_server):
                seen = repr(
                    (shown.card.text, shown.card.facts, shown.card.files, labels(shown.card))
                )
                assert not [secret for secret in self.secrets if secret in seen], seen
        if reply.form:
            self.play(seat, an_answer(chance, *reply.form), chance, reply.form[0].call)


def labels(card):
    return [(it.label, [c.label for c in getattr(it, "choices", ())]) for it in card.controls]


def what_is_not_theirs(table, seat):
    sheets = [it for it in table.records.all(Sheet) if it.owner != seat.member]
    theirs = {it.key: (it.name, it.owner, it.attributes, it.skills, it.focuses) for it in sheets}
    return theirs | {"setup": table.setup}


def check_bounds(table):
    assert 0 <= table.pools.momentum <= table.edition.momentum_cap
    assert table.pools.threat >= 0
    for sheet in table.records.all(Sheet):
        assert 0 <= sheet.health.stress <= sheet.max_stress
        assert sheet.fortune >= 0
    for task in table.records.all(Task):
        assert 0 <= task.stress <= task.max_stress


@pytest.mark.parametrize(("name", "scene"), [*((it, "fight") for it in rulesets()), *CHASES])
def test_random_play(name, scene):
    game = type("Game", (Game,), {"ruleset": rulesets()[name], "scene": scene})
    limits = settings(
        max_examples=GAMES,
        stateful_step_count=40,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(game, settings=limits)


@pytest.mark.parametrize("forged", [Press("f" * 25, 0), Press("", 0)])
async def test_a_made_up_id_is_refused(table, forged):
    await table("/threat add")
    reply = await table.runner.run(Request(table.game.seat, forged))
    assert not reply.ok and not reply.bug


async def test_a_button_from_another_server_is_refused(table):
    card = (await table.runner.run(Request(table.game.seat, Call("threat add")))).post.key
    elsewhere = Seat(MEMBERS[0], "another server", "table", manages_server=True)
    assert not (await table.runner.run(Request(elsewhere, Press(card, 0)))).ok
    assert (await table.runner.run(Request(table.game.seat, Press(card, 0)))).ok
