"""Momentum and Threat on cards."""

from bot.cards.card import Card, dotted
from bot.state.calls import Button, Call, call
from rules.names import counted
from rules.twod20.edition import BASE_DICE, Edition
from rules.twod20.pools import Payment, Pools, Shortfall

# With the plain roll, that fills one row of buttons.
_MOST_OFFERED = 4


def pools_line(pools: Pools, edition: Edition) -> str:
    """Write the last line of every card that involves the pools."""
    return dotted(
        f"{edition.momentum_name} {pools.momentum}/{edition.momentum_cap}",
        f"{edition.threat_name} {pools.threat}",
    )


def pool_facts(pools: Pools) -> dict[str, int]:
    """Give the pools under the keys that scripts rely on, whatever the edition calls them."""
    return {"momentum": pools.momentum, "threat": pools.threat}


def pool_card(title: str, pool: str, name: str) -> Card:
    """Show the pool that the command group `pool` changes, with a step up and down."""
    return Card(
        title,
        controls=[
            Button(f"+1 {name}", call(f"{pool} add", amount=1), each=True),
            Button(f"-1 {name}", call(f"{pool} spend", amount=1), each=True),
        ],
        subject=call(f"{pool} show"),
        shows_pools=True,
    )


def shortfall_card(shortfall: Shortfall, refused: Call, edition: Edition) -> Card:
    """Refuse a cost, with buttons that make the same call and add Threat."""
    ways = {"threat": Payment(threat=shortfall.cost)}
    if shortfall.momentum:
        ways = {"mixed": Payment(shortfall.momentum, shortfall.cost - shortfall.momentum)} | ways
    buttons = [
        Button(f"Pay {payment.describe(edition)}", refused.with_options(pay=pay), "primary")
        for pay, payment in ways.items()
    ]
    return Card(str(shortfall), controls=[*buttons], private=True, subject=call("card.settled"))


def priced_button(
    label: str, spend: Call, cost: int, at_hand: int, edition: Edition, *, adversary: bool = False
) -> Button:
    """Make a button that names its price, and adds Threat only where the label says so."""
    if adversary:
        return Button(f"{label}: {cost} {edition.threat_name}", spend)
    price = Payment(min(cost, at_hand), max(0, cost - at_hand))
    pay = "mixed" if price.threat else "momentum"
    return Button(f"{label}: {price.describe(edition)}", spend.with_options(pay=pay))


def buying_buttons(
    roll: Call,
    pools: Pools,
    edition: Edition,
    *,
    label: str = "Roll",
    adversary: bool = False,
    each: bool = False,
) -> list[Button]:
    """Offer a test as it is or with bought dice. `roll` takes `buy` and `pay`."""
    buttons = [Button(label, roll, "primary", each)]
    for dice in range(1, min(edition.most_dice - BASE_DICE, _MOST_OFFERED) + 1):
        cost = edition.price_of_dice(dice)
        if adversary and cost > pools.threat:
            break
        more = f"+{counted(dice, 'die', 'dice')}"
        spend = roll.with_options(buy=dice)
        priced = priced_button(more, spend, cost, pools.momentum, edition, adversary=adversary)
        buttons.append(Button(priced.label, priced.call, each=each))
    return buttons
