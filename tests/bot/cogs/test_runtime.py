import json

import pytest

from bot.cogs.runtime import from_json, to_json


@pytest.mark.parametrize("text", ["", 'a "b" \\ \n', "Zoë 🎲", "half \ud83c"])
def test_json_is_read_and_written_as_the_standard_library_does(text):
    value = {"content": text, "id": 2**63 + 1, "parse": [None, True, 0.5]}
    assert json.loads(to_json(value).encode()) == value
    assert from_json(json.dumps(value)) == value
