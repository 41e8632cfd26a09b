"""Whether `kill -9` loses anything. Run it from the checkout: `python -m benchmarks.kills`.

Each series of 50 kills starts from release 1's database. Five come during its migration, each
before a statement chosen at random or before the commit. The rest come at random moments while nine
seats play at three tables, and every fifth of those also kills a backup that is under way. The
checks are those of the test suite, and the first that fails ends the run.
"""

import argparse
import itertools
import os
import random
import signal
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path

from sqlalchemy import Engine, event

from tests.store.released import fill_as_release_1, rows_of
from tests.web.kills import play_through_kills
from tests.web.process import forking
from upcard.store.backups import back_up
from upcard.store.database import Database

IN_MIGRATION, IN_PLAY, BACKUP_EVERY = 5, 45, 5
MIGRATION_STEPS = 38
"""A few more than the migrations have statements, so that some kills wait for their commit."""


def migrate_and_die(url: str, steps: int) -> None:
    begun: list[str] = []

    def die(*_: object) -> None:
        os.kill(os.getpid(), signal.SIGKILL)

    @event.listens_for(Engine, "before_cursor_execute")
    def count(_: object, __: object, statement: str, *___: object) -> None:
        if begun or statement == "BEGIN IMMEDIATE":
            begun.append(statement)
        if len(begun) > steps:
            die()

    event.listen(Engine, "commit", die)
    Database.at_url(url)


def back_up_for_ever(database: Path, backup: Path, first_done: Connection) -> None:
    for number in itertools.count():
        back_up(database, backup)
        if number == 0:
            first_done.send(None)


def answers_in(file: Path) -> int:
    """How many answers a database holds. It must be undamaged."""
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
        return connection.execute("SELECT count(*) FROM answers").fetchone()[0]


def series(seed: int) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        return series_in(Path(folder), random.Random(seed))


def series_in(folder: Path, chance: random.Random) -> Counter[str]:
    database, backup = folder / "upcard.sqlite", folder / "backup.sqlite"
    url, counts = f"sqlite:///{database}", Counter[str]()
    fill_as_release_1(url, folder)
    released = rows_of(url)
    for _ in range(IN_MIGRATION):
        steps = chance.randint(1, MIGRATION_STEPS)
        migration = forking().Process(target=migrate_and_die, args=[url, steps])
        migration.start()
        migration.join()
        assert migration.exitcode == -signal.SIGKILL
        assert rows_of(url) == released
        counts["kills during a migration"] += 1

    @contextmanager
    def backing_up(life: int, acknowledged: int) -> Iterator[None]:
        counts["kills under play"] += 1
        if life % BACKUP_EVERY:
            yield
            return
        told, teller = forking().Pipe(duplex=False)
        copier = forking().Process(target=back_up_for_ever, args=[database, backup, teller])
        copier.start()
        teller.close()
        try:
            told.recv()
            yield
        finally:
            copier.kill()
            copier.join()
        assert copier.exitcode == -signal.SIGKILL, "a backup failed"
        assert answers_in(backup) >= len(released["answers"]) + acknowledged
        counts["of those, during a backup"] += 1

    acknowledged, cut_off = play_through_kills(url, IN_PLAY, chance, backing_up)
    assert answers_in(database) == len(released["answers"]) + acknowledged
    now = rows_of(url)
    for name in ("rounds", "ledger", "retired_shoes", "drill_answers"):
        assert all(row in now[name] for row in released[name])
    return counts + Counter({"answers acknowledged": acknowledged, "answers cut off": cut_off})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=20, help="How many series of 50 kills.")
    parser.add_argument("--jobs", type=int, default=1, help="How many series to run at once.")
    arguments, totals = parser.parse_args(), Counter[str]()
    with ProcessPoolExecutor(arguments.jobs, get_context("spawn")) as pool:
        for counts in pool.map(series, range(arguments.series)):
            totals += counts
            print("; ".join(f"{name}: {count:,}" for name, count in totals.items()), flush=True)
    print("Nothing that was acknowledged was lost.")


if __name__ == "__main__":
    main()
