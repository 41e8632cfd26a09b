"""How soon a whole table sees an answer, and the CPU that it costs, with many tables in play.

Starts `upcard serve` on loopback and a scratch database. Each player has a WebSocket and an HTTP
connection, plays to 17, and answers a set time after being asked. An answer's delay runs from its
sending until the last of its table's sockets has shown it.

Each source tree and each number of servers has a database and players of its own. They play in
short turns, one at a time, so that a busy spell on the machine falls on all alike.
"""

import argparse
import asyncio
import gc
import math
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from load_players import SEATS, WAITS_A_ROUND, Crowd
from load_servers import Servers, running
from uvicorn.loops.auto import auto_loop_factory

from upcard.web.server import allow_open_files

TURN_SECONDS = 3
TABLES_FILLED_AT_ONCE = 20
HEADING = (
    f"{'':16} think s  answers/s  median ms  99% ms  worst ms"
    "  CPU ms an answer: servers  PostgreSQL    MB"
)


@dataclass
class Trial:
    """Some servers and their players, and the CPU seconds used in their turns."""

    servers: Servers
    crowd: Crowd
    cpu: float = 0
    postgres_cpu: float = 0

    async def fill(self, tables: int, by_table: bool) -> None:
        ports = self.servers.ports

        def ports_of(table: int) -> list[int]:
            places = [table] * SEATS if by_table else range(table * SEATS, (table + 1) * SEATS)
            return [ports[place % len(ports)] for place in places]

        for first in range(0, tables, TABLES_FILLED_AT_ONCE):
            some = range(first, min(tables, first + TABLES_FILLED_AT_ONCE))
            await asyncio.gather(*(self.crowd.fill_table(ports_of(table)) for table in some))

    def start_afresh(self) -> None:
        self.cpu = self.postgres_cpu = 0
        self.crowd.delays.clear()
        self.crowd.analysed.clear()

    async def take_turn(self, seconds: float) -> None:
        self.postgres_cpu -= self.servers.postgres_cpu_seconds()
        self.cpu -= self.servers.cpu_seconds()
        await self.crowd.play(seconds)
        self.cpu += self.servers.cpu_seconds()
        self.postgres_cpu += self.servers.postgres_cpu_seconds()

    def report(self, seconds: float) -> str:
        delays = sorted(1000 * delay for delay in self.crowd.delays)
        answers = len(delays)
        postgres = f"{1000 * self.postgres_cpu / answers:.2f}" if self.servers.postgres else "-"
        line = (
            f"{self.servers.name:16} {self.crowd.think:7.2f} {answers / seconds:10.0f}"
            f" {delays[answers // 2]:10.1f} {delays[int(0.99 * answers)]:7.1f} {delays[-1]:9.1f}"
            f" {1000 * self.cpu / answers:26.2f} {postgres:>11}"
            f" {self.servers.largest_bytes() / 1e6:5.0f}"
        )
        done = ", ".join(f"{count} {what}" for what, count in self.crowd.analysed.items())
        return f"{line}\n  meanwhile: {done}" if done else line


async def measure(trials: list[Trial], think: float, seconds: float) -> None:
    """Have each trial play for so long, and print its line."""
    for trial in trials:
        trial.crowd.think = think
        await trial.crowd.play(1)
        trial.start_afresh()
    turns = math.ceil(seconds / TURN_SECONDS) if len(trials) > 1 else 1
    for trial in trials * turns:
        await trial.take_turn(seconds / turns)
    print(*(trial.report(seconds) for trial in trials), sep="\n", flush=True)


async def benchmark(started: list[Servers], options: argparse.Namespace) -> None:
    async with asyncio.TaskGroup() as tasks:
        trials = [Trial(servers, Crowd(tasks, options.think[0])) for servers in started]
        for trial in trials:
            await trial.fill(options.tables, options.by_table)
        if options.analysis:
            tasks.create_task(trials[0].crowd.keep_solving(started[0].ports[0]))
            tasks.create_task(trials[0].crowd.keep_simulating(started[0].ports[0]))
        gc.disable()  # The players' own pauses would count as the server's.
        for trial in trials:
            await trial.crowd.play(WAITS_A_ROUND * trial.crowd.think)
        print(f"{options.tables} tables, {options.tables * SEATS:,} players\n{HEADING}")
        for think in options.think:
            await measure(trials, think, options.seconds)
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--tables", type=int, default=200)
    add("--seconds", type=float, default=20, help="of play for each line of the report")
    add("--think", type=float, nargs="+", default=[1], help="seconds before each answer")
    add("--against", type=Path, help="another checkout, of which one server also plays")
    add("--database", help="the URL of a PostgreSQL, in which scratch databases are made")
    add("--servers", type=int, nargs="+", default=[1], help="how many share a database")
    add("--by-table", action="store_true", help="keep each table's players on one server")
    add("--analysis", action="store_true", help="solve and simulate meanwhile")
    options = parser.parse_args()
    if options.against and not (options.against / "src" / "upcard").is_dir():
        parser.error("--against takes a checkout: the folder that holds src/upcard.")
    if max(options.servers) > 1 and not options.database:
        parser.error("Several servers need PostgreSQL. Give --database.")
    if options.analysis and (options.against or len(options.servers) > 1):
        parser.error("--analysis takes no turns, so it would slow the others. Run it alone.")
    return options


def main() -> None:
    options = read_options()
    wanted = [(Path(__file__).resolve().parents[1], count) for count in options.servers]
    if options.against:
        wanted.append((options.against.resolve(), 1))
    allow_open_files(3 * SEATS * options.tables * len(wanted))
    with ExitStack() as stack, asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        started = [stack.enter_context(running(*each, options.database)) for each in wanted]
        runner.run(benchmark(started, options))


if __name__ == "__main__":
    main()
