"""Ordinary dice, such as `4d6kh3+1`: reading an expression, and then rolling it."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.dice.source import Dice
from rules.refusal import Refusal

MOST_DICE = 200
MOST_SIDES = 10_000
MOST_EXPLOSIONS = 100
DEEPEST_BRACKETS = 20

_TOKEN = re.compile(r"(\d*)d(\d+|%)(!?)(?:(kh|kl|dh|dl|k)(\d*))?(!?)|\d+|.")


class Pool(NamedTuple):
    """Dice of one size, of which the highest or lowest may be kept."""

    size: int
    sides: int
    keep: int
    lowest: bool
    explodes: bool


class Expression(NamedTuple):
    """A checked expression: its text, its parts as written, and their places in working order."""

    text: str
    parts: tuple[Pool | int | str, ...]
    order: tuple[int, ...]


class Result(NamedTuple):
    """A rolled expression. In the working, dropped dice stand in round brackets."""

    total: int
    faces: list[int]
    working: str


@lru_cache(maxsize=1024)
def read_expression(text: str) -> Expression:
    """Check an expression, before any die is rolled."""
    text = "".join(text.lower().split())
    parts = [_part(token) for token in _TOKEN.finditer(text)]
    count = sum(part.size for part in parts if isinstance(part, Pool))
    if count > MOST_DICE:
        raise Refusal(f"A roll takes at most {MOST_DICE} dice, and that is {count}. Roll fewer.")
    return Expression(text, tuple(parts), tuple(_Orderer(text, parts).whole()))


def roll_expression(expression: Expression, dice: Dice) -> Result:
    """Roll the dice from left to right, and work out the total. Division rounds down."""
    faces: list[int] = []
    values: dict[int, int] = {}
    written = []
    for place, part in enumerate(expression.parts):
        if isinstance(part, Pool):
            values[place], working = _roll_pool(part, dice, faces)
            written.append(working)
        elif isinstance(part, int):
            values[place] = part
            written.append(str(part))
        else:
            written.append(part if part in "()" else f" {part.replace('*', '×')} ")
    return Result(_total(expression, values), faces, "".join(written).strip())


def _part(token: re.Match[str]) -> Pool | int | str:
    count, sides, bang, mode, amount, late_bang = token.groups()
    if sides is None:
        return int(token[0]) if token[0].isdecimal() else token[0]
    size, faces = int(count or 1), 100 if sides == "%" else int(sides)
    explodes = bool(bang or late_bang)
    if size < 1 or not 1 + explodes <= faces <= MOST_SIDES:
        raise Refusal(
            f"{token[0]} cannot be rolled. Roll 1 die or more, "
            f"with {1 + explodes} to {MOST_SIDES} sides."
        )
    chosen = int(amount or 1) if mode else size
    keep = size - chosen if mode in ("dh", "dl") else chosen
    if not 1 <= keep <= size:
        raise Refusal(f"{token[0]} would keep {max(keep, 0)} of {size} dice. Keep 1 to {size}.")
    return Pool(size, faces, keep, mode in ("kl", "dh"), explodes)


def _roll_pool(pool: Pool, dice: Dice, faces: list[int]) -> tuple[int, str]:
    """Roll a pool. An exploding die and its extra rolls count as one die to keep or drop."""
    totals = dice.roll_many(pool.size, pool.sides)
    faces += totals
    written = list(map(str, totals))
    for place, face in enumerate(totals if pool.explodes else ()):
        while face == pool.sides and len(faces) < MOST_DICE + MOST_EXPLOSIONS:
            faces.append(face := dice.roll(pool.sides))
            totals[place] += face
            written[place] += f"!+{face}"
    if pool.keep < pool.size:
        ranked = sorted(range(pool.size), key=totals.__getitem__, reverse=not pool.lowest)
        for dropped in ranked[pool.keep :]:
            totals[dropped], written[dropped] = 0, f"({written[dropped]})"
    return sum(totals), f"[{' '.join(written)}]"


# In working order, this stands for the zero from which a leading sign counts.
_ZERO = -1


def _total(expression: Expression, values: dict[int, int]) -> int:
    stack: list[int] = []
    for place in expression.order:
        if place == _ZERO or place in values:
            stack.append(values.get(place, 0))
            continue
        right, left, sign = stack.pop(), stack.pop(), expression.parts[place]
        if sign == "/" and right == 0:
            raise Refusal(f"{expression.text} divides by zero. Change the divisor.")
        if sign in ("+", "-"):
            stack.append(left + right if sign == "+" else left - right)
        else:
            stack.append(left * right if sign == "*" else left // right)
    return stack[0]


class _Orderer:
    """Puts operands before their operators, so that the total needs only a stack."""

    def __init__(self, text: str, parts: list[Pool | int | str]) -> None:
        self._text = text
        self._parts = [*parts, ""]
        self._at = 0

    def whole(self) -> list[int]:
        order = self._sum(0)
        if self._at != len(self._parts) - 1:
            raise self._unreadable()
        return order

    def _sum(self, depth: int) -> list[int]:
        order = self._product(depth)
        while (sign := self._take("+", "-")) is not None:
            order += [*self._product(depth), sign]
        return order

    def _product(self, depth: int) -> list[int]:
        order = self._operand(depth)
        while (sign := self._take("*", "/")) is not None:
            order += [*self._operand(depth), sign]
        return order

    def _operand(self, depth: int) -> list[int]:
        if depth > DEEPEST_BRACKETS:
            raise Refusal(f"Brackets and signs nest at most {DEEPEST_BRACKETS} deep. Simplify it.")
        if (sign := self._take("+", "-")) is not None:
            return [_ZERO, *self._operand(depth + 1), sign]
        if self._take("(") is not None:
            order = self._sum(depth + 1)
            if self._take(")") is None:
                raise self._unreadable()
            return order
        if isinstance(self._parts[self._at], str):
            raise self._unreadable()
        self._at += 1
        return [self._at - 1]

    def _take(self, *signs: str) -> int | None:
        if self._parts[self._at] not in signs:
            return None
        self._at += 1
        return self._at - 1

    def _unreadable(self) -> Refusal:
        return Refusal(
            f"{self._text} has a missing or stray number, sign or bracket. "
            "Write it like (2d6+1)*2 or 4d6kh3."
        )
