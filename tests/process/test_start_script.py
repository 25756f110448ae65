import os
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.process

SCRIPT = Path(__file__).parents[2] / "deploy" / "start-bot"


def test_a_restart_is_at_once_unless_the_last_start_was_recent(tmp_path):
    for program in ("momentum-bot", "sleep"):
        (tmp_path / program).write_text(f'#!/bin/sh\necho {program} "$@"\n')
        (tmp_path / program).chmod(0o755)
    settings = {"PATH": f"{tmp_path}:{os.defpath}", "MOMENTUM_DB": str(tmp_path / "game.db")}

    def start():
        ran = subprocess.run([SCRIPT], env=settings, capture_output=True, text=True, check=True)
        return ran.stdout.split()

    assert start() == ["momentum-bot", "run"]
    sleep, seconds, *rest = start()
    assert (sleep, rest) == ("sleep", ["momentum-bot", "run"])
    assert 60 < int(seconds) <= 120
    os.utime(tmp_path / "game.db.started", (0, 0))
    assert start() == ["momentum-bot", "run"]
