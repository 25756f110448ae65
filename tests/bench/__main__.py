"""`python -m tests.bench [name ...]`. It exits with 1 if a target is missed."""

import argparse
import asyncio
import sys

from tests.bench.comparing import Size
from tests.bench.suite import BENCHMARKS, report

parser = argparse.ArgumentParser(prog="python -m tests.bench")
parser.add_argument("names", nargs="*", help=f"some of: {', '.join(BENCHMARKS)}; else all")
# Not the system's temporary folder, which may be in memory, where a sync costs nothing.
parser.add_argument("--folder", default=".", help="a folder on the disk to measure; else this one")
given = parser.parse_args()
if unknown := set(given.names) - set(BENCHMARKS):
    parser.error(f"there is no benchmark {min(unknown)}: pick from {', '.join(BENCHMARKS)}")
sys.exit(not asyncio.run(report(given.names or BENCHMARKS, Size(), given.folder)))
