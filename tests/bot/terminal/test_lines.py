import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.terminal.lines import read_options, split_command
from rules.refusal import Refusal

NAMES = ["dice", "label", "file"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("", {}),
        ("3d20 tn12", {"dice": "3d20 tn12"}),
        ("12 label:pick the lock", {"dice": "12", "label": "pick the lock"}),
        ("LABEL: Ada's plan  Dice:12", {"label": "Ada's plan", "dice": "12"}),
        ('label:"no dice:here" dice:12', {"label": "no dice:here", "dice": "12"}),
        ("label:“no dice:here”", {"label": "no dice:here"}),
        ("label:note: at 12:30", {"label": "note: at 12:30"}),
        (r"file:C:\My Games\ada.json", {"file": r"C:\My Games\ada.json"}),
    ],
)
def test_a_value_runs_to_the_next_option_or_is_quoted(text, options):
    assert read_options(text, NAMES) == options


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/threat", "goes on with show, add, spend or set"),
        ("/thret add", "/threat"),
        ("/threat add 1 amount:2", "given twice"),
        ("/threat show 3", "takes no options"),
        ("/", "There is no /"),
        ("threat add", "Commands start with /"),
        ("press", "Name the button"),
        ("press Bank", "No card has a button"),
        ("choose 1", "No card has a menu"),
        ("fill a:1", "No form is open"),
        ("as", "needs a name"),
        ("dice 0 x", "whole numbers"),
    ],
)
async def test_a_bad_line_is_refused_with_the_way_out(table, line, advice):
    assert advice in await table.refuses(line)


def test_case_and_spacing_do_not_matter():
    command, rest = split_command("/Threat \t ADD  2")
    assert (command.name, rest) == ("threat add", "2")


@given(st.lists(st.sampled_from([*"\"'“” :/x", "dice:", "label:", "threat ", "add "])).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        assert set(read_options(text, NAMES)) <= set(NAMES)
        assert split_command("/" + text)[0].name == "threat add"
    except Refusal as refusal:
        assert str(refusal)
