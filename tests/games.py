"""A hero for each published game, and a campaign to play them in."""

_STA = (
    "Control 10, Daring 9, Fitness 8, Insight 8, Presence 7, Reason 9, Command 1, Conn 3, "
    "Engineering 2, Medicine 1, Science 2, Security 2. Focuses: Helm"
)
_SEVEN = "AGI 10, AWA 8, BRA 11, COO 9, INT 7, PER 7, WIL 9, Resistance 1, Discipline 2, "
_SIX = "Agility 10, Brawn 8, Coordination 9, Insight 8, Reason 7, Will 9, "
HEROES = {
    "sta-1e": _STA,
    "sta-2e": _STA,
    "fallout": (
        "STR 4 PER 6 END 5 CHA 6 INT 9 AGI 5 LCK 7, Science 3 (tag), Medicine 3, Small Guns 2"
    ),
    "conan": _SEVEN + "Melee 3/2, Stealth 3",
    "infinity": _SEVEN + "Close Combat 3/2, Stealth 3",
    "mutant-chronicles": (
        "Agility 10, Awareness 8, Coordination 9, Intelligence 7, Mental Strength 9, "
        "Personality 7, Physique 8, Strength 9, Close Combat 3/2, Stealth 3, Willpower 1"
    ),
    "achtung-cthulhu": _SIX + "Fighting 3, Resilience 2. Focuses: Handguns",
    "cohors-cthulhu": _SIX + "Gravitas 11, Fighting 3, Resilience 2. Focuses: Gladius",
    "dune": (
        "Duty 8, Faith 4, Justice 6, Power 5, Truth 7, "
        "Battle 8, Communicate 5, Discipline 6, Move 4, Understand 5. Focuses: Knives"
    ),
    "john-carter": "Cunning 5, Daring 8, Empathy 4, Might 7, Passion 6, Reason 5",
    "dishonored": (
        "Boldly 7, Carefully 4, Cleverly 5, Forcefully 6, Quietly 5, Swiftly 5, "
        "Fight 6, Move 5, Study 4, Survive 7, Talk 4, Tinker 4. Focuses: Fencing 4, Survival 2"
    ),
}


async def start(table, ruleset, *settings):
    """Begin a campaign in which Ada plays its hero, against Foe, who has the same scores.

    Each setting is written "name value". It leaves Ada acting, and gives her sheet's card.
    """
    await table(f"/campaign new name:Game ruleset:{ruleset}", "/campaign gm")
    await set_settings(table, *settings)
    await table(f'/npc add name:Foe tier:notable stats:"{HEROES[ruleset]}"')
    return await table("as Ada", f'/character new name:Ada stats:"{HEROES[ruleset]}"')


async def set_settings(table, *settings):
    for name, _, value in (it.partition(" ") for it in settings):
        await table(f'/campaign settings setting:{name} value:"{value}"')


def pools(reply):
    return reply.facts["pools"]["momentum"], reply.facts["pools"]["threat"]


def has_button(reply, start):
    return any(label.startswith(start) for label in reply.buttons)
