"""The real `python -m bot`, as a child process that can reach only the loopback Discord."""

import asyncio
import os
import sqlite3
import sys
from asyncio.subprocess import DEVNULL, PIPE, STDOUT
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from tests.loopback.interaction import PATIENCE_SECONDS
from tests.loopback.server import LoopbackDiscord

_CHECKOUT = Path(__file__).parents[2]


class Host:
    """A folder with a database, in which the program is started."""

    @classmethod
    @asynccontextmanager
    async def running(cls, folder):
        """Start a loopback Discord, and at the end kill whatever was started and still runs."""
        async with LoopbackDiscord.running() as discord:
            host = cls(folder, discord)
            try:
                yield host
            finally:
                for program in host._programs:
                    await program.kill()

    def __init__(self, folder, discord):
        self.folder = folder
        self.database = folder / "game.db"
        self.discord = discord
        self._programs = []

    async def start(self, *arguments, stdin=DEVNULL, module="bot", **settings):
        """Start `momentum-bot`, or another module, with these arguments."""
        inherited = {name: it for name, it in os.environ.items() if "DISCORD" not in name}
        ours = {"PYTHONPATH": str(_CHECKOUT), "MOMENTUM_DB": str(self.database)}
        inherited.pop("PYTHONUNBUFFERED", None)
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", module, *map(str, arguments)),
            cwd=self.folder,
            env=inherited | ours | self.discord.settings | settings,
            stdin=stdin,
            stdout=PIPE,
            stderr=STDOUT,
        )
        self._programs.append(Program(process))
        return self._programs[-1]

    async def start_bot(self, *arguments, **settings):
        """Start `momentum-bot run`, and wait until it is on the gateway."""
        self.discord.gateway.identified.clear()
        bot = await self.start("run", *arguments, **settings)
        await eventually(lambda: self.discord.gateway.identified.is_set() or bot.ended)
        assert not bot.ended, bot.output
        return bot

    async def run(self, *arguments, **settings):
        """Run `momentum-bot` to its end, and give its exit code and output."""
        program = await self.start(*arguments, **settings)
        return await program.exit_code(), program.output

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.database, timeout=PATIENCE_SECONDS)) as db, db:
            return db.execute(sql, values).fetchall()

    @contextmanager
    def database_locked(self):
        """Hold the write lock, as another program might."""
        with closing(sqlite3.connect(self.database, timeout=PATIENCE_SECONDS)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield


class Program:
    def __init__(self, process):
        self.process = process
        self._output = bytearray()
        self._reading = asyncio.create_task(self._read())

    @property
    def output(self):
        """Give standard output and the log, so far."""
        return self._output.decode(errors="replace")

    @property
    def ended(self):
        return self._reading.done()

    async def says(self, text):
        await eventually(lambda: text in self.output or self.ended)
        assert text in self.output

    async def exit_code(self):
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.shield(self._reading)
        return self.process.returncode

    async def stop(self):
        self.process.terminate()
        assert await self.exit_code() == 0, self.output

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.exit_code()

    async def _read(self):
        while chunk := await self.process.stdout.read(2**16):
            self._output += chunk
        await self.process.wait()


async def eventually(holds):
    """Wait for something that gives no signal of its own."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not holds():
            await asyncio.sleep(0.01)
