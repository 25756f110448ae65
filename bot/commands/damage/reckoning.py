"""Working a preview's hits out: on copies of the targets, or for Apply on the targets."""

from copy import deepcopy

from msgspec.structs import replace

from bot.commands.damage.people import Person
from bot.commands.damage.targets import (
    Consequence,
    Shelter,
    Target,
    as_target,
    target_record,
)
from bot.state.damage import CoverRoll, Hit, Outcome, Preview
from bot.table import Table
from rules.names import counted
from rules.twod20.challenge import Tally, roll_challenge, tally
from rules.twod20.combat.damage import cover_left, halved, ignored, stress_past
from rules.twod20.combat.injury import Blow, Injury
from rules.twod20.cover import HELMET_DICE, Cover
from rules.twod20.locations import LOCATION_SIDES
from rules.twod20.scoring import is_crews


def reckon(table: Table, preview: Preview, *, for_real: bool = False) -> None:
    """Fill in a preview's outcomes from its targets as they are now. Only new dice are rolled."""
    _Reckoning(table, preview, for_real).run()


def standing_hits(table: Table, preview: Preview) -> list[Hit]:
    """List the hits, but for those that Area chose with Icons since rerolled away."""
    icons = preview.blows[0].tally(table.edition).icons
    lapsed = [hit for hit in preview.hits if hit.role == "area"][icons:]
    return [hit for hit in preview.hits if hit not in lapsed]


def cover_purpose(hit: Hit, shelter: str) -> str:
    """Name the entry in `Preview.dice` for one source of a hit's cover."""
    return f"{hit.id}/cover/{shelter}"


class _Reckoning:
    def __init__(self, table: Table, preview: Preview, for_real: bool) -> None:
        self.table, self.preview, self.for_real = table, preview, for_real
        self.targets: dict[str, Target] = {}
        self.following: list[tuple[str, Consequence]] = []
        # Cover wears once every hit is settled, so that one blast meets the same wall for all.
        self.worn: dict[tuple[str, str], tuple[Shelter, int]] = {}

    def run(self) -> None:
        preview, edition = self.preview, self.table.edition
        preview.outcomes, preview.threat = [], 0
        for blow in preview.blows:
            if "Perilous" in blow.effects and edition.srd_combat:
                preview.threat += blow.tally(edition).icons * (-1 if preview.adversary else 1)
        for hit in standing_hits(self.table, preview):
            self._strike(hit, preview.blows[hit.blow], hit.id)
        for cause, (target, blow, dice) in self.following:
            purpose = f"{cause}>{blow.label}>{target}"
            rolled = replace(blow, faces=self._dice(purpose, dice))
            self._strike(Hit(target=target, cover=Cover()), rolled, purpose, follows=True)
        if self.for_real:
            self.table.pools.threat = max(0, self.table.pools.threat + preview.threat)
            for shelter, dice in self.worn.values():
                if shelter.wear:
                    shelter.wear(dice)

    def _strike(self, hit: Hit, blow: Blow, purpose: str, *, follows: bool = False) -> None:
        target = self._target(hit.target)
        if target is None:
            return
        total, icons = blow.tally(self.table.edition)
        outcome = Outcome(
            hit=replace(hit),
            name=target.name,
            hidden=target.hidden,
            follows=blow if follows else None,
            total=halved(total) if hit.role == "secondary" else total,
            armor=target.resistance(blow.kind),
            ignored=ignored(icons, blow.effects, blow.penetration),
            stress=0,
            injury=Injury(),
            before=target.track,
            after="",
        )
        has_limbs = isinstance(target, Person) and not is_crews(target.sheet, self.table.edition)
        outcome.location = self._location(blow, purpose) if has_limbs and not follows else None
        if not self.table.edition.srd_combat:
            self._follow_ruling(target, blow, outcome)
            return
        self._take_cover(target, blow, icons, outcome)
        resistance = outcome.armor + sum(it.total for it in outcome.covers)
        rolled = Tally(outcome.total, icons)
        outcome.stress = stress_past(rolled, blow.effects, resistance, blow.penetration)
        was_defeated = target.defeated
        outcome.injury = target.suffer(
            blow, outcome.stress, icons, lambda it: self._withstand(target, it, purpose, outcome)
        )
        outcome.after, outcome.harms_after = target.track, 0 if was_defeated else target.harms
        self.following += [(purpose, it) for it in target.consequences(outcome.injury)]
        self.preview.outcomes.append(outcome)

    def _follow_ruling(self, target: Target, blow: Blow, outcome: Outcome) -> None:
        outcome.by_hand, outcome.armor, outcome.ignored = True, 0, 0
        if ruling := outcome.hit.ruling:
            outcome.stress, outcome.injury = ruling.stress, target.mark(ruling, blow.kind)
        outcome.after = target.track
        self.preview.outcomes.append(outcome)

    def _location(self, blow: Blow, purpose: str) -> int | None:
        if not self.table.edition.hit_locations or blow.kind != "physical":
            return None
        rolled = self.preview.dice.setdefault(f"{purpose}/location", [])
        rolled += [] if rolled else [self.table.dice.roll(LOCATION_SIDES)]
        return rolled[0]

    def _take_cover(self, target: Target, blow: Blow, icons: int, outcome: Outcome) -> None:
        hit = outcome.hit
        shelters = target.shelters(blow.kind, hit)
        if hit.cover:
            shelters = [Shelter("Cover" if blow.kind == "physical" else "Morale", hit.cover)]
        for shelter in (it for it in shelters if it.cover.dice):
            dice = cover_left(shelter.cover.dice, icons, blow.effects)
            destroyed = shelter.cover.dice - dice
            icons -= destroyed
            if destroyed:
                outcome.remarks.append(f"Destructive: {shelter.name} loses {destroyed} CD")
            lost = destroyed + (self._roll_cover(target, shelter, dice, outcome) if dice else 0)
            source = (shelter.shared or target.key, shelter.name)
            self.worn[source] = (shelter, max(lost, self.worn.get(source, (shelter, 0))[1]))
        helmeted = isinstance(target, Person) and target.sheet.inventory.helmet
        if helmeted and outcome.covers and blow.kind == "physical":
            self._roll_cover(target, Shelter("Helmet", Cover()), HELMET_DICE, outcome)

    def _roll_cover(self, target: Target, shelter: Shelter, dice: int, outcome: Outcome) -> int:
        """Roll one source of cover, follow its Icons, and say how many dice it loses."""
        edition, cover, name = self.table.edition, shelter.cover, shelter.name
        faces = self._dice(cover_purpose(outcome.hit, name), dice)
        outcome.covers.append(CoverRoll(name, faces, cover.resistance(faces, edition)))
        icons = tally(faces, edition).icons
        if icons and cover.uncertain:
            is_adversary = isinstance(target, Person) and target.sheet.is_adversary
            self.preview.threat += -icons if is_adversary else icons
            outcome.remarks.append(f"Uncertain: {name} shows {counted(icons, 'Icon')}")
        if icons and cover.volatile:
            kind = self.preview.blows[outcome.hit.blow].kind
            blast = Consequence(target.key, Blow(label="Volatile", kind=kind), cover.volatile)
            self.following.append((outcome.hit.id + name, blast))
            outcome.remarks.append(f"Volatile: {name} is destroyed")
            return dice
        if icons and cover.fragile:
            outcome.remarks.append(f"Fragile: {name} loses {icons} CD")
            return icons
        return 0

    def _withstand(self, target: Target, harms: int, purpose: str, outcome: Outcome) -> int:
        if not (target.resilient and harms):
            return harms
        shrugged = tally(self._dice(f"{purpose}/resilient", harms), self.table.edition).icons
        outcome.remarks.append(f"Resilient: ignores {shrugged} of {counted(harms, 'Harm')}")
        return harms - shrugged

    def _dice(self, purpose: str, count: int) -> list[int]:
        faces = self.preview.dice.setdefault(purpose, [])
        faces += roll_challenge(max(0, count - len(faces)), self.table.dice)
        return faces[:count]

    def _target(self, key: str) -> Target | None:
        if key not in self.targets and (record := target_record(self.table, key)):
            self.targets[key] = as_target(self.table, record if self.for_real else deepcopy(record))
        return self.targets.get(key)
