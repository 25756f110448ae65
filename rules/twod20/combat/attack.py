"""Working an attack out before any dice: its Difficulty, its damage, and the reasons for both."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.names import counted
from rules.refusal import Refusal
from rules.twod20.character import Character
from rules.twod20.combat.injury import Blow
from rules.twod20.combat.scores import STRONG_ENOUGH, Scores, scores_for
from rules.twod20.edition import Edition
from rules.twod20.effects import Effects, combined
from rules.twod20.gear.items import Qualities, Weapon
from rules.twod20.health import DamageKind
from rules.twod20.terms import Deed
from rules.twod20.turns.states import HIT_THE_DIRT
from rules.twod20.turns.zones import RANGES, Range

OPPOSED_DIFFICULTY = 1
ENEMY_IN_REACH = 2
SUBTLE_DICE = 2
ESCALATION_THREAT = 1
DEFEND = "Defend"


class Situation(Struct, kw_only=True, omit_defaults=True):
    """Everything that bears on an attack, beyond the attacker's scores and the weapon."""

    range: Range = "close"
    enemy_in_reach: bool = False
    # The hands on the weapon, and whether another is empty.
    grip: int = 0
    hand_free: bool = False
    # All that are spent, a mandatory one too.
    reloads: int = 0
    aimed: bool = False

    scale: int = 0
    prone: bool = False
    hit_the_dirt: bool = False
    # The qualities of whatever the target has in hand.
    guard: Qualities = {}

    # These turn on the fiction, so each is a toggle.
    unaware: bool = False
    braced: bool = False
    indoors: bool = False
    cramped: bool = False

    # From anywhere else, such as Protect, a vehicle or the GM.
    other_terms: dict[str, int] = {}
    extra_dice: int = 0
    extra_effects: Effects = {}

    # Set by `under`, for a game without these rules of the SRD's.
    no_srd_rules: bool = False
    no_range_penalty: bool = False
    no_skill_dice: bool = False

    def under(self, edition: Edition) -> "Situation":
        """Give the situation with only those rules in force that the game has."""
        return replace(
            self,
            no_srd_rules=not edition.srd_combat,
            no_range_penalty=not edition.range_penalty,
            no_skill_dice=not edition.damage_adds_skill,
        )


class Workings(NamedTuple):
    """An attack, ready for dice."""

    # What moves the Difficulty from its base, by reason.
    terms: dict[str, int]
    complication_range: int
    bonus_momentum: int
    # A reason for each d20 that may be rerolled.
    rerolls: list[str]
    # The challenge dice, by where they come from.
    damage: dict[str, int]
    # With no faces yet.
    blow: Blow
    # Why the attack cannot be made, if it cannot.
    barred: str

    @property
    def dice(self) -> int:
        """Count the challenge dice."""
        return sum(self.damage.values())


def work_out(attacker: Character, weapon: Weapon, skill: str, situation: Situation) -> Workings:
    """Apply every rule and quality to an attack rolled with a skill."""
    if situation.no_srd_rules:
        return _work_out_plainly(attacker, weapon, skill, situation)
    has, ambush = weapon.qualities, "Subtle" in weapon.qualities and situation.unaware
    intense = ambush or ("Accurate" in has and situation.aimed)
    damage = {
        weapon.name: weapon.damage,
        skill: 0 if situation.no_skill_dice else attacker.rating(skill),
        "Giant-Killer": min(situation.scale, weapon.damage) * ("Giant-Killer" in has),
        "Subtle": SUBTLE_DICE * ambush,
        "group": attacker.group_size - 1,
        "extra": situation.extra_dice,
    }
    effects = combined(weapon.effects, situation.extra_effects)
    blow = Blow(
        label=weapon.name,
        kind=damage_kind(weapon),
        effects=combined(effects, {"Intense": 1} if intense else {}),
        temporary="Non-lethal" in has,
        debilitating="Debilitating" in has,
        melee=weapon.kind == "melee",
    )
    terms = _position_terms(weapon, situation) | _handling_terms(attacker, weapon, situation)
    at_close_quarters = weapon.kind != "mental" and situation.range == "close"
    overhead = f"{weapon.name} is Indirect, so it cannot be used indoors or against a roof."
    return Workings(
        terms=_those_that_count(terms | situation.other_terms),
        complication_range=1 + ("Unreliable" in has),
        bonus_momentum=situation.reloads
        - weapon.mandatory
        + (situation.prone and at_close_quarters),
        rerolls=_rerolls(weapon, situation),
        damage=_those_that_count(damage),
        blow=blow,
        barred=overhead if "Indirect" in has and situation.indoors else "",
    )


def _work_out_plainly(
    attacker: Character, weapon: Weapon, skill: str, situation: Situation
) -> Workings:
    """Count only range, Aim and the weapon's own damage, and leave the rest to the GM."""
    damage = {
        weapon.name: weapon.damage,
        skill: 0 if situation.no_skill_dice else attacker.rating(skill),
        "extra": situation.extra_dice,
    }
    effects, melee = combined(weapon.effects, situation.extra_effects), weapon.kind == "melee"
    terms = {} if melee else _range_term(weapon, situation)
    return Workings(
        terms=_those_that_count(terms | situation.other_terms),
        complication_range=1,
        bonus_momentum=0,
        rerolls=["Aim"] * situation.aimed,
        damage=_those_that_count(damage),
        blow=Blow(label=weapon.name, kind=damage_kind(weapon), effects=effects, melee=melee),
        barred="",
    )


def without_srd_rules(weapon: Weapon) -> Weapon:
    """Strip a profile of the qualities and Reloads whose rules are the SRD's."""
    return replace(weapon, qualities={}, burst=0, mandatory=False)


def scores_with(weapon: Weapon, attacker: Character, edition: Edition) -> Scores:
    """Give the scores of an attack: the weapon's own, or else the game's usual ones."""
    edition = edition.for_form(attacker.form)
    is_unarmed = weapon.kind == "melee" and not weapon.hands and "unarmed" in edition.usual_tests
    usual = scores_for("unarmed" if is_unarmed else deed_of(weapon), attacker, edition)
    if weapon.skill not in edition.second_scores:
        return usual
    own = weapon.attribute if weapon.attribute in edition.attributes else ""
    return Scores(own or edition.attribute_for(weapon.skill) or usual.attribute, weapon.skill)


def reaction_to(weapon: Weapon, edition: Edition) -> str:
    """Name the reaction that the game gives an attack's target, if it gives one."""
    if weapon.kind == "melee":
        return DEFEND * (edition.melee_defence == "reaction")
    return HIT_THE_DIRT * (weapon.kind == "ranged" and edition.hit_the_dirt)


def damage_kind(weapon: Weapon) -> DamageKind:
    """Tell which Resistance and which Harm go with a weapon."""
    return "mental" if weapon.kind == "mental" else "physical"


def deed_of(weapon: Weapon) -> Deed:
    """Name the test that attacks with a weapon."""
    if weapon.kind == "mental":
        return "armed threat" if weapon.hands else "threat"
    return weapon.kind


def reloads_spent(weapon: Weapon, wanted: int) -> int:
    """Count the Reloads that an attack spends, or refuse more than its Burst."""
    if wanted > max(weapon.burst, weapon.mandatory):
        most = f"at most {counted(weapon.burst, 'Reload')}" if weapon.burst else "no Reloads"
        raise Refusal(f"{weapon.name} has Burst {weapon.burst}, so it spends {most}. Spend fewer.")
    return max(wanted, int(weapon.mandatory))


def needs_bracing(attacker: Character, weapon: Weapon, situation: Situation) -> bool:
    """Tell whether a weapon is too Heavy as it is held. Two hands brace a one-handed weapon."""
    attribute, enough = STRONG_ENOUGH
    in_both_hands = situation.grip > weapon.hands
    return "Heavy" in weapon.qualities and attacker.rating(attribute) < enough and not in_both_hands


def _position_terms(weapon: Weapon, situation: Situation) -> dict[str, int]:
    if weapon.kind == "melee":
        at_bay = not (situation.unaware or situation.prone or situation.cramped)
        if "Shield" in situation.guard:
            return {"Shield": 1}
        return {"Long Reach": "Long Reach" in situation.guard and at_bay}
    terms = _range_term(weapon, situation)
    if weapon.kind == "mental":
        return terms
    crowded = situation.enemy_in_reach and "Close Quarters" not in weapon.qualities
    terms["Enemy in Reach"] = ENEMY_IN_REACH * crowded
    if situation.hit_the_dirt:
        return terms | {"Hit the Dirt": 1}
    return terms | {"Prone": situation.prone and situation.range != "close"}


def _range_term(weapon: Weapon, situation: Situation) -> dict[str, int]:
    bands = abs(RANGES.index(situation.range) - RANGES.index(weapon.range or "close"))
    return {f"{situation.range.title()} range": 0 if situation.no_range_penalty else bands}


def _handling_terms(attacker: Character, weapon: Weapon, situation: Situation) -> dict[str, int]:
    return {
        "One hand": situation.grip < weapon.hands,
        "Heavy": needs_bracing(attacker, weapon, situation) and not situation.braced,
        "Cumbersome": "Cumbersome" in weapon.qualities and situation.scale == 0,
        "Indirect": "Indirect" in weapon.qualities,
    }


def _rerolls(weapon: Weapon, situation: Situation) -> list[str]:
    steady = weapon.hands == 1 and (situation.grip == 2 or situation.hand_free)
    aimed = situation.aimed and "Inaccurate" not in weapon.qualities
    return ["Aim"] * aimed + ["steady grip"] * steady


def _those_that_count(numbers: dict[str, int]) -> dict[str, int]:
    return {reason: int(number) for reason, number in numbers.items() if number}
