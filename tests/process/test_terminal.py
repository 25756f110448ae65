import json
import signal
from asyncio.subprocess import PIPE

import pytest

from tests.loopback.program import eventually

pytestmark = pytest.mark.process

LINES = {
    b"/threat add 2": True,
    b"": True,
    b"# a comment": True,
    b"as Zo\xc3\xab \xe2\x80\xa8 B": True,
    b"press +1": True,
    b"/nonsense": False,
    b"\xff\xfe\x00 not text": False,
    b"/threat add " + b"9" * 5000: False,
    b"fill a:1": False,
    b"quit": True,
}


async def test_json_gives_one_flushed_line_for_each_line(host):
    table = await host.start("play", "--json", stdin=PIPE)
    for count, line in enumerate(LINES, 1):
        table.process.stdin.write(line + b"\r\n")
        await eventually(lambda count=count: table.output.count("\n") >= count)
    assert await table.exit_code() == 0
    replies = [json.loads(line) for line in table.output.splitlines()]
    assert [reply["ok"] for reply in replies] == list(LINES.values())
    assert [reply["facts"]["pools"]["threat"] for reply in replies] == [2] * 4 + [3] * 6
    for reply in replies:
        assert reply.keys() >= {"ok", "bug", "private", "text", "buttons", "files", "facts"}
        assert not reply["bug"]


async def test_with_no_token_it_says_how_to_get_one_and_plays_a_powershell_script(host):
    table = await host.start(stdin=PIPE, DISCORD_TOKEN="", PYTHONIOENCODING="ascii")
    table.process.stdin.write("/threat add 2\r\npress +1".encode("utf-16"))
    table.process.stdin.close()
    assert await table.exit_code() == 0
    assert table.output.startswith("No DISCORD_TOKEN")
    assert "Threat 3" in table.output


async def test_one_ctrl_c_ends_a_table_that_waits_on_a_pipe(host):
    table = await host.start("play", "--json", stdin=PIPE)
    table.process.stdin.write(b"/threat add\n")
    await table.says("Threat 1")
    table.process.send_signal(signal.SIGINT)
    assert await table.exit_code() == 0
    assert "Traceback" not in table.output
    assert not host.database.with_name("game.db-wal").exists()
