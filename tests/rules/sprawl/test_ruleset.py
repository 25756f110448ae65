import re
from pathlib import Path

from rules.ruleset import settings_of, shown
from rules.sprawl.ruleset import Sprawl, sprawl_ruleset


def test_the_manual_lists_every_house_default():
    manual = (Path(__file__).parents[3] / "docs" / "sprawl.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (.+?) \|", manual.partition("## House defaults")[2], re.M)
    assert dict(rows) == {it: shown(getattr(sprawl_ruleset(), it)) for it in settings_of(Sprawl)}
