import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cogs.layout import escaped


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("*a* _b_ ~~c~~ ||d|| `e`", r"\*a\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\`"),
        ("@everyone <@1> <#2> <t:3>", "@\u200beveryone \\<@\u200b1> \\<#2> \\<t:3>"),
        ("[win](https://example.com)", r"\[win](https\://example.com)"),
        ("Discord.gg/abc", r"Discord\.gg/abc"),
        (":skull: :100:", r"\:skull: \:100:"),
        ("# big\n-# small\n> quote", "\\# big\n\\-# small\n\\> quote"),
        ("  - item\n 1. first", "  \\- item\n 1\\. first"),
        ("ends in \\", "ends in \\\\"),
        ("שרה 3/6", "שרה\u200e 3/6"),
        ("Ada: 3 + 4 at 12:30 (-1) 🎲", "Ada: 3 + 4 at 12:30 (-1) 🎲"),
    ],
)
def test_text_is_escaped_where_discord_would_read_it_as_markup(text, written):
    assert escaped(text) == written


@given(st.text("ab1 .:\n\\*_~|`<>[]#-+@/"))
def test_escaping_loses_nothing_and_leaves_no_markup(text):
    written = escaped(text).replace("@\u200b", "@")
    assert re.sub(r"\\([^\w\s]|_)", r"\1", written) == text
    assert not re.search(r"[\\*_~|`<\[]|^ *[#>-]", re.sub(r"\\.", "x", written), re.M)
