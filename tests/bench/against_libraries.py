"""Odds against icepool, and ordinary dice against d20."""

import asyncio
import itertools
import multiprocessing
import sys
import time
from asyncio.subprocess import PIPE
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import SystemRandom
from statistics import median

import d20

from rules.dice.ordinary import roll_expression
from rules.dice.source import Dice
from rules.twod20.notation import read_roll
from tests.bench import cold_odds
from tests.bench.comparing import Comparison, at_least, in_turns
from tests.loopback.interaction import PATIENCE_SECONDS

_ODDS = "/odds damage dice:{} effects:vicious, piercing 1 armor:3 cover:2"
_CARD_END = "╯\n".encode()


async def odds(folder, size):
    """Time the first calculation in a new process, without the imports."""
    answers = []

    async def first_time(side):
        taken, answer = await _in_new_process(side, [12])
        answers.append(answer)
        assert answer == answers[0]
        return taken

    sides = partial(first_time, cold_odds.ours), partial(first_time, cold_odds.icepools)
    rounds = await in_turns(size.rounds, *sides, warm_up=False)
    work = "Cold odds of 12 CD, Vicious, Piercing 1, against armor 3 and 2 cover dice"
    by_hand = median([await first_time(cold_odds.icepools_by_hand) for _ in rounds])
    remark = f"icepool with its two sums packed into one number by hand: {by_hand:.3g} ms"
    yield Comparison(work, "icepool", "ms", at_least(10), rounds, remark, as_speed=True)


async def odds_command(folder, size):
    """Time each count of dice once in a new terminal: line in, card drawn and chart saved."""
    counts, folders = size.odds_dice, (folder / str(it) for it in itertools.count())

    async def ours():
        return await _at_terminal(next(folders), [_ODDS.format(dice) for dice in counts])

    async def icepools():
        return (await _in_new_process(cold_odds.icepools, counts))[0]

    rounds = await in_turns(size.rounds, ours, icepools, warm_up=False)
    work = f"/odds damage at the terminal, with its chart, over {counts[0]} to {counts[-1]} dice"
    yield Comparison(work, "icepool's calculation", "ms", at_least(1), rounds, as_speed=True)


async def dice(folder, size):
    """Time text in and text out. Both sides remember recent parses, as they do in use."""
    chance = SystemRandom()

    def ours(text):
        expression = read_roll(text).expression
        result = roll_expression(expression, Dice(chance))
        return f"{expression.text}: {result.working} = {result.total}"

    async def microseconds(roll, text):
        start = time.perf_counter()
        for _ in range(size.parses):
            roll(text)
        return (time.perf_counter() - start) * 10**6 / size.parses

    for text in ("4d6kh3", "8d6+3"):
        sides = (partial(microseconds, it, text) for it in (ours, lambda it: str(d20.roll(it))))
        rounds = await in_turns(size.rounds, *sides)
        work = f"Parsing, rolling and formatting {text}"
        yield Comparison(work, "d20", "µs", at_least(1), rounds, as_speed=True)


async def _in_new_process(side, counts):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return await asyncio.wrap_future(process.submit(side, counts))


async def _at_terminal(folder, lines):
    terminal = await asyncio.create_subprocess_exec(
        *(sys.executable, "-X", "utf8", "-m", "bot", "play", "--db", folder / "game.db"),
        cwd=Path(__file__).parents[2],
        stdin=PIPE,
        stdout=PIPE,
    )

    async def play(line):
        terminal.stdin.write(f"{line}\n".encode())
        await asyncio.wait_for(terminal.stdout.readuntil(_CARD_END), PATIENCE_SECONDS)

    try:
        # Waits out the start of the program, and leaves the odds and the font untouched.
        await play("/threat show")
        start = time.perf_counter()
        for line in lines:
            await play(line)
        taken = time.perf_counter() - start
    finally:
        terminal.kill()
        await terminal.wait()
    assert len(list(folder.rglob("*.png"))) == len(lines)
    return taken * 1000 / len(lines)
