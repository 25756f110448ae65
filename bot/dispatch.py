"""Carrying out one request inside its transaction: load, check, run, log, store the cards."""

import itertools
import secrets
import sqlite3
import time
from dataclasses import replace
from random import Random

from bot.cards.card import Card, dotted
from bot.cards.pools import pool_facts, pools_line, shortfall_card
from bot.commands.catalogue import catalogue
from bot.commands.declare import Command, Who
from bot.commands.rolls.chances import add_chances
from bot.exchange import Press, Reply, Request, Shown
from bot.state.calls import Call, Control, Form, Menu, Posted
from bot.state.history import Before, Change, Entry
from bot.store.campaigns import Campaigns
from bot.store.database import start_over
from bot.store.process import take_receipt
from bot.table import Table
from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.twod20.pools import Shortfall

_ENTERED = "These dice were entered, not rolled."
_LONGEST_LOG_TEXT = 1500
_MOST_NOTES = 15
_cards_made = itertools.count()


def dispatch(connection: sqlite3.Connection, request: Request, chance: Random) -> Reply:
    """Carry out a request. A refusal takes back whatever the command had done."""
    if not _is_new(connection, request):
        return Reply()
    campaigns = Campaigns(connection, request.seat)
    work = _Work(Table(campaigns, request.seat, Dice(chance, request.faces)))
    try:
        return work.carry_out(request.deed)
    except Refusal as refusal:
        start_over(connection)
        # The receipt went with the rest, and a refusal too is given only once.
        _is_new(connection, request)
        return _Work(Table(campaigns, request.seat, Dice())).refuse(refusal, work.call)


def _is_new(connection: sqlite3.Connection, request: Request) -> bool:
    """Take a receipt for a request, and tell whether it is the first."""
    return request.interaction is None or take_receipt(connection, request.interaction)


def standing_facts(table: Table) -> dict[str, object]:
    """Give the facts that every reply carries."""
    return {"pools": pool_facts(table.pools)} if table.has_pools else {}


class _Work:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.call: Call | None = None
        self.pressed: Posted | None = None

    def carry_out(self, deed: Call | Press) -> Reply:
        table = self.table
        campaign = table.campaign
        self.call = self._open(deed) if isinstance(deed, Press) else deed
        command = catalogue()[self.call.name]
        result = command.run(table, self.call.options)
        if isinstance(result, Form):
            return Reply(form=(result, self._store_form(result)), facts=standing_facts(table))
        if table.campaign != campaign:
            self.pressed = None
        if table.dice.given_used:
            table.notes.append(_ENTERED)
        reply = Reply(faces_used=table.dice.given_used, facts=standing_facts(table))
        card = self._finished(result, table.notes)
        before = table.records.save()
        changed = bool(before or table.dice.rolled or table.beyond_undo)
        if changed and self.pressed and isinstance(deed, Press):
            self.pressed.spent.append((deed.place, table.member.id))
            table.records.add(self.pressed)
        self._show(card, reply, changed)
        before += table.records.save()
        if changed:
            self._log(command, card, before)
        return reply

    def refuse(self, refusal: Refusal, call: Call | None) -> Reply:
        card = Card(str(refusal), private=True)
        if isinstance(refusal, Shortfall) and call and "pay" in catalogue()[call.name].parameters:
            card = shortfall_card(refusal, call, self.table.edition)
            add_chances(self.table, card, call.with_options(pay="threat"))
        reply = Reply(ok=False, post=self._store(card), facts=standing_facts(self.table))
        self.table.records.save()
        return reply

    def _open(self, press: Press) -> Call:
        """Find the call behind a control, if the member may still make it."""
        member = self.table.member.id
        posted = self.table.records.get(Posted, press.card)
        if posted is None or not 0 <= press.place < len(posted.controls):
            raise Refusal(
                "That card is closed: it was undone, or belongs to a campaign that this channel "
                "does not use now. Use a newer card, or see /log."
            )
        if posted.viewer not in ("", member):
            raise Refusal("That card is someone else's. Use one of your own.")
        if posted.is_spent(press.place, member):
            raise Refusal("That was already pressed, and it counted once. Use the newest card.")
        self.pressed = posted
        return _filled(posted.controls[press.place], press)

    def _show(self, card: Card, reply: Reply, changed: bool) -> None:
        """Edit the pressed message if the card is of the same subject, and else post a new one."""
        pressed = self.pressed
        if pressed is None or pressed.subject is None:
            reply.post = self._store(card)
        elif card.subject == pressed.subject and card.private == bool(pressed.viewer):
            reply.edit = self._store(card, pressed.message)
        else:
            if changed and (redrawn := self._redrawn(pressed.subject, bool(pressed.viewer))):
                reply.edit = self._store(redrawn, pressed.message)
            reply.post = self._store(card)

    def _redrawn(self, subject: Call, private: bool) -> Card | None:
        """Draw a pressed card as things now stand. What it showed may be gone."""
        try:
            card = catalogue()[subject.name].run(self.table, subject.options)
        except Refusal:
            return None
        if isinstance(card, Form) or (card.private and not private):
            return None
        return replace(self._finished(card, []), private=private)

    def _finished(self, card: Card, notes: list[str]) -> Card:
        if len(notes) > _MOST_NOTES:
            notes = [*notes[:_MOST_NOTES], f"…and {len(notes) - _MOST_NOTES} more."]
        card.lines = [line for line in (*card.lines, *notes) if line]
        if card.shows_pools and self.table.has_pools:
            card.footer = pools_line(self.table.pools, self.table.edition)
        return card

    def _store(self, card: Card, message: str = "") -> Shown:
        # An edit with no controls is stored too: it is what closes the message at the terminal.
        if not card.controls and not message:
            return Shown(card)
        viewer = self.table.member.id if card.private else ""
        return Shown(card, self._post([*card.controls], message, card.subject, viewer))

    def _store_form(self, form: Form) -> str:
        """Store a form as if it were the pressed card, so that its answer edits that card."""
        pressed = self.pressed
        if pressed is None:
            key = self._post([form], "", None, "")
        else:
            key = self._post([form], pressed.message, pressed.subject, pressed.viewer)
        self.table.records.save()
        return key

    def _post(
        self, controls: list[Control], message: str, subject: Call | None, viewer: str
    ) -> str:
        for control in controls:
            if control.call.name not in catalogue():
                raise LookupError(f"{control.label} calls {control.call.name}, which is undeclared")
        # The clock and chance, not a counter in the database: restoring a backup would wind that
        # back, and old buttons would then make new calls.
        key = f"{time.time_ns() // 10**6:011x}{next(_cards_made) % 16**6:06x}{secrets.token_hex(4)}"
        self.table.records.add_new(
            Posted(
                key=key, controls=controls, message=message or key, subject=subject, viewer=viewer
            )
        )
        return key

    def _log(self, command: Command, card: Card, before: list[Before]) -> None:
        table = self.table
        events = (event.rstrip(".") for event in table.events)
        # The card goes in too, so that a result which never reached Discord can be read whole.
        text = "\n".join([dotted(card.title, *events), *card.lines])[:_LONGEST_LOG_TEXT]
        entry = Entry(
            number=table.log.next_number,
            time=int(time.time()),
            member=table.member.id,
            member_name=table.member.name,
            command=command.name,
            text=text,
            dice=table.dice.rolled,
            secret=card.private,
        )
        table.log.append(entry)
        if not table.beyond_undo:
            reopens = self.pressed.subject if self.pressed else None
            table.log.push_change(
                Change(entry.number, before, reopens, command.who is Who.ORGANISER)
            )


def _filled(control: Control, press: Press) -> Call:
    """Complete a control's call with what the member chose or typed, and nothing else."""
    if isinstance(control, Form):
        typed = {field.option: press.typed.get(field.option, "") for field in control.fields}
        return Call(control.call.name, control.call.options | typed)
    if isinstance(control, Menu):
        offered = {choice.value for choice in control.choices}
        chosen = list(dict.fromkeys(press.chosen))
        if not chosen or not offered.issuperset(chosen):
            raise Refusal("That is not on the menu. Choose from what it offers.")
        value = chosen if control.many else chosen[0]
        return Call(control.call.name, control.call.options | {control.option: value})
    return control.call
