"""The group's Momentum and the GM's Threat."""

from typing import ClassVar, Literal, NamedTuple

from rules.record import Record
from rules.refusal import Refusal
from rules.twod20.edition import Edition

Pay = Literal["momentum", "threat", "mixed"]


class Shortfall(Refusal):
    """Momentum cannot cover a cost, but added Threat could."""

    def __init__(self, message: str, cost: int, momentum: int) -> None:
        super().__init__(message)
        self.cost = cost
        self.momentum = momentum


class Payment(NamedTuple):
    """How a cost was met. Threat is negative where an adversary spent it."""

    momentum: int = 0
    threat: int = 0

    def describe(self, edition: Edition) -> str:
        """Write it as a price: "2 Momentum + 1 Threat"."""
        parts = [(self.momentum, edition.momentum_name), (abs(self.threat), edition.threat_name)]
        return " + ".join(f"{amount} {name}" for amount, name in parts if amount) or "nothing"


def split_cost(cost: int, momentum: int, pay: Pay, edition: Edition, what: str) -> Payment:
    """Divide a player's cost between the Momentum at hand and added Threat."""
    if pay == "threat":
        return Payment(threat=cost)
    if cost > momentum and pay == "momentum":
        raise Shortfall(
            f"{edition.momentum_name} is {momentum}, and {what} would cost {cost}. "
            f"Pay the rest in {edition.threat_name}, or take less.",
            cost,
            momentum,
        )
    return Payment(min(cost, momentum), max(0, cost - momentum))


class Pools(Record, kw_only=True):
    """The two pools that a table shares."""

    kind: ClassVar[str] = "pools"

    momentum: int = 0
    threat: int = 0

    def bank(self, amount: int, edition: Edition, *, adversary: bool = False) -> int:
        """Save Momentum, or Threat for an adversary, and say how much was lost over the cap."""
        if adversary:
            self.threat += amount
            return 0
        saved = min(amount, max(0, edition.momentum_cap - self.momentum))
        self.momentum += saved
        return amount - saved

    def pay(
        self, cost: int, pay: Pay, edition: Edition, what: str, *, adversary: bool = False
    ) -> Payment:
        """Meet a Momentum cost. An adversary spends Threat whatever `pay` says."""
        if adversary:
            self.spend_threat(cost, edition, what)
            return Payment(threat=-cost)
        payment = split_cost(cost, self.momentum, pay, edition, what)
        self.momentum -= payment.momentum
        self.threat += payment.threat
        return payment

    def spend_threat(self, cost: int, edition: Edition, what: str) -> None:
        """Take from the GM's pool."""
        if cost > self.threat:
            raise Refusal(
                f"{edition.threat_name} is {self.threat}, and {what} would cost {cost}. "
                "Take less, or raise it with /threat add."
            )
        self.threat -= cost

    def end_scene(self, edition: Edition) -> int:
        """Let Momentum fade, and say how much did."""
        lost = min(self.momentum, edition.momentum_scene_loss)
        self.momentum -= lost
        return lost
