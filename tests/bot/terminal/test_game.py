import io

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from rich.console import Console

from bot.terminal.completion import TableCompleter
from bot.terminal.screen import draw, save_files

pytestmark = pytest.mark.usefixtures("samples")


async def test_press_finds_the_newest_card_that_has_the_button(table):
    await table("/threat show", "/momentum show", "/sample menu")
    assert (await table("press +1", "press +1 thr")).facts["pools"] == {"momentum": 1, "threat": 1}


async def test_a_private_card_is_only_its_members(table):
    await table("/campaign delete", "as Ada")
    assert "No card has" in await table.refuses("press Confirm")


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("choose 1, 3", "apple and plum"),
        ("choose 2 3", "pear and plum"),
        ("choose PEAR", "pear"),
        ("choose drill", "drill"),
        ("choose Tool: 1", "saw"),
    ],
)
async def test_choose_takes_numbers_names_and_a_menus_name(table, line, title):
    assert (await table("/sample menu", line)).card.title == title


async def test_fill_keeps_prefilled_boxes_and_a_refusal_leaves_the_form_open(table):
    assert (await table("/sample form")).form == ["text", "more"]
    await table.refuses("fill text:")
    assert (await table(r"fill more:one\ntwo")).text.startswith("Hello\none\ntwo\n")
    assert "No form is open" in await table.refuses("fill more:again")


async def test_a_file_is_read_by_path_and_written_beside_earlier_ones(table, tmp_path):
    (tmp_path / "my notes.txt").write_bytes(b"abc")
    card = (await table(f"/sample echo {tmp_path}/my notes.txt")).card
    written = save_files(card, tmp_path / "out") + save_files(card, tmp_path / "out")
    assert {path.name: path.read_bytes() for path in written} == {
        "my notes.txt": b"cba",
        "my notes-2.txt": b"cba",
        "map.png": b"drawn",
        "map-2.png": b"drawn",
    }
    assert "There is no file" in await table.refuses(f"/sample echo {tmp_path}/missing.txt")


async def test_members_text_is_drawn_as_text(table):
    screen = io.StringIO()
    draw(Console(file=screen), await table.game.play("/sample say [red]x[/] :skull: \x1b[2J"), [])
    assert "[red]x[/] :skull: [2J" in screen.getvalue()
    assert "\x1b[2J" not in screen.getvalue()


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("/threa", ["/threat show ", "/threat add ", "/threat spend ", "/threat set "]),
        ("/threat a", ["/threat add "]),
        ("/threat add ", ["/threat add amount:"]),
        ("/threat add am", ["/threat add amount:"]),
        ("/momentum spend 2 pa", ["/momentum spend 2 pay:"]),
        ("/momentum spend pay:th", ["/momentum spend pay:threat"]),
        ("/campaign use name:big h", ["/campaign use name:Big Heist"]),
        ("/campaign gm remove:y", ["/campaign gm remove:yes"]),
        ("pre", ["press "]),
        ("press +", ["press +1 Threat"]),
        ("choose pl", ["choose Plum"]),
        ("fill m", ["fill more:"]),
        ("/nothing here", []),
    ],
)
async def test_tab_completes_commands_options_values_and_controls(table, typed, completed):
    await table("/campaign new Big Heist", "/threat show", "/sample menu", "/sample form")
    found = TableCompleter(table.game).get_completions_async(Document(typed), CompleteEvent())
    assert [typed[: len(typed) + it.start_position] + it.text async for it in found] == completed
