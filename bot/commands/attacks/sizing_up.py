"""Reading a planned attack's situation from the sheets and the board. Nothing here changes them."""

from copy import deepcopy
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.commands.attacks.arms import Armament, find_armament
from bot.commands.combat.fights import enemies_in_reach, has_state, range_between, states_of
from bot.commands.damage.people import Person
from bot.commands.damage.targets import Target, find_target
from bot.commands.hooks import Hook
from bot.commands.sheets import need_sheet
from bot.state.attacks import Plan, Toggle
from bot.state.rolls import Term
from bot.state.sheets import Sheet
from bot.table import Table
from rules.refusal import Refusal
from rules.twod20.combat.attack import (
    OPPOSED_DIFFICULTY,
    Situation,
    Workings,
    damage_kind,
    needs_bracing,
    reloads_spent,
    scores_with,
    work_out,
)
from rules.twod20.effects import combined, read_effects
from rules.twod20.gear.items import Weapon
from rules.twod20.health import PRONE, SNARED, UNSHAKEN
from rules.twod20.turns.states import AIM, HIT_THE_DIRT, PREPARE
from rules.twod20.turns.zones import RANGES


@dataclass
class Prospect:
    """An attack as it would be if it were made now."""

    # With keys in place of names, and the scores filled in where the edition has them.
    plan: Plan
    attacker: Sheet
    target: Target
    armament: Armament
    situation: Situation
    # The rules that stand in its way. The GM may go through them.
    obstacles: list[str] = field(default_factory=list)
    # False in a game where a melee is opposed only by a reaction, or never.
    melee_is_opposed: bool = True

    @property
    def weapon(self) -> Weapon:
        """Give the weapon's profile."""
        return self.armament.weapon

    @property
    def workings(self) -> Workings:
        """Work out its Difficulty terms, dice and effects."""
        return work_out(self.attacker, self.weapon, self.plan.skill, self.situation)

    @property
    def is_stowed(self) -> bool:
        """Tell whether the weapon must be drawn first."""
        in_hand = self.attacker.inventory.grip(self.weapon)
        return bool(self.weapon.hands and not in_hand and not self.armament.mount)

    @property
    def opposed(self) -> bool:
        """Tell whether the target rolls against it."""
        defends = isinstance(self.target, Person) and not self.target.defeated
        kind = self.weapon.kind
        return defends and (kind == "mental" or (kind == "melee" and self.melee_is_opposed))


# A listener may change the situation or add obstacles. It must change no record.
attack_sized_up: Hook[[Table, Prospect]] = Hook()


def size_up(table: Table, plan: Plan) -> Prospect:
    """Look a plan's names up, and gather all that bears on it."""
    attacker = need_sheet(table, plan.character)
    target, armament = find_target(table, plan.target), find_armament(table, attacker, plan.weapon)
    weapon = armament.weapon
    if target.key == attacker.key:
        raise Refusal(f"{attacker.name} cannot attack themselves. Choose another, or use /damage.")
    target.admit(damage_kind(weapon))
    usual = scores_with(weapon, attacker, table.edition)
    plan = replace(
        plan,
        character=attacker.key,
        target=target.key,
        weapon=weapon.name,
        attribute=plan.attribute or usual.attribute,
        skill=plan.skill or usual.skill,
    )
    situation = Situation(
        reloads=reloads_spent(weapon, plan.reloads),
        aimed=has_state(table, attacker.key, AIM),
        braced=weapon.hands == 2 and has_state(table, attacker.key, PREPARE),
        scale=target.scale,
        extra_dice=plan.extra_dice,
        extra_effects=read_effects(plan.effects),
    ).under(table.edition)
    for toggle in plan.toggles:
        setattr(situation, toggle, True)
    prospect = Prospect(plan, attacker, target, armament, situation)
    prospect.melee_is_opposed = table.edition.melee_defence == "always"
    for read in (_read_attacker, _read_range, _read_target):
        read(table, prospect)
    attack_sized_up.fire(table, prospect)
    return prospect


def difficulty_of(
    table: Table, plan: Plan, weapon: Weapon, work: Workings, *, opposed: bool = False
) -> tuple[int, list[Term]]:
    """Give an attack's base Difficulty and its terms, or just the GM's number."""
    if plan.difficulty is not None:
        return plan.difficulty, []
    base = table.edition.ranged_difficulty if weapon.kind == "ranged" else OPPOSED_DIFFICULTY
    if opposed and weapon.kind == "melee":
        base = table.edition.defence_difficulty
    return base, [Term(*term) for term in work.terms.items()]


def toggles_for(attacker: Sheet, weapon: Weapon, situation: Situation) -> list[Toggle]:
    """List the facts of the fiction that would change an attack's numbers."""
    if situation.no_srd_rules:
        return []
    long_reach = weapon.kind == "melee" and "Long Reach" in situation.guard
    shielded = weapon.kind != "mental" and "Shield" in situation.guard
    matters: dict[Toggle, bool] = {
        "unaware": "Subtle" in weapon.qualities or long_reach or shielded,
        "braced": needs_bracing(attacker, weapon, situation),
        "indoors": "Indirect" in weapon.qualities,
        "cramped": long_reach,
    }
    return [toggle for toggle in matters if matters[toggle]]


def _read_attacker(table: Table, prospect: Prospect) -> None:
    attacker, weapon, situation = prospect.attacker, prospect.weapon, prospect.situation
    situation.grip = weapon.hands
    if weapon.hands and not prospect.armament.mount:
        inventory = deepcopy(attacker.inventory)
        inventory.wield(weapon, prospect.plan.hands or inventory.grip(weapon))
        situation.grip, situation.hand_free = inventory.grip(weapon), inventory.free_hands > 0
    if attacker.health.defeated:
        prospect.obstacles.append(f"{attacker.name} is {attacker.health.state}. See /heal.")
    if attacker.health.has(SNARED) and weapon.kind != "mental":
        prospect.obstacles.append(f"{attacker.name} is snared. Break free first, from /heal.")


def _read_range(table: Table, prospect: Prospect) -> None:
    plan, weapon, situation = prospect.plan, prospect.weapon, prospect.situation
    if weapon.kind == "melee":
        if plan.range not in ("", "reach", "close"):
            prospect.obstacles.append(f"{weapon.name} strikes only in Reach. Leave the range out.")
        return
    on_board = range_between(table, plan.character, plan.target)
    chosen = next((it for it in RANGES if it == plan.range.replace("reach", "close")), None)
    if chosen and on_board and chosen != on_board:
        prospect.obstacles.append(f"The board has that target at {on_board.title()} range.")
    situation.range = chosen or on_board or weapon.range or "close"
    situation.enemy_in_reach = plan.range == "reach" or bool(
        enemies_in_reach(table, plan.character)
    )


def _read_target(table: Table, prospect: Prospect) -> None:
    target, situation = prospect.target, prospect.situation
    states = states_of(table, target.key)
    situation.other_terms |= {state.name: state.difficulty for state in states if state.difficulty}
    if not isinstance(target, Person):
        return
    situation.prone = target.sheet.health.has(PRONE)
    situation.hit_the_dirt = any(state.name == HIT_THE_DIRT for state in states)
    for held in [] if target.defeated else target.sheet.inventory.wielded():
        situation.guard = combined(situation.guard, held.qualities)
    if situation.no_srd_rules:
        situation.guard = {}
    elif prospect.weapon.kind == "mental" and target.sheet.health.has(UNSHAKEN):
        prospect.obstacles.append(f"{target.name} has withstood a mental attack in this scene.")
