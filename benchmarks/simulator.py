"""Time the simulator, beside any peers that are given, or against another version of itself.

    python benchmarks/simulator.py [--peer COMMAND]...
    python benchmarks/simulator.py --against PATH

A peer's command gets the number of rounds as its last argument, and should play them on one thread:
6 decks, S17, double any two cards and after a split, 4 hands, 234 cards dealt. It is timed by the
CPU seconds of its process, unless its last line is a number: its own timing, without its start-up.

PATH is another checkout of upcard. To compile both for AVX2 on a processor that has more, set
NUMBA_CPU_NAME=x86-64-v3 and an empty NUMBA_CPU_FEATURES.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from upcard import Rules, simulate

RULES = Rules(burn=0, double_on="any", double_after_split=True, double_face_down=False, max_hands=4)
RAMP = "0:1,1:2,2:4,3:6,4:8,5:10,6:12"
COUNTER = {"ramp": RAMP, "indices": "illustrious-18"}
FLAT, COUNTING = "flat bets", "Hi-Lo, indices and a ramp"
MAIN_CASES = {
    FLAT: {"rounds": 5e7},
    COUNTING: {"rounds": 5e7, **COUNTER},
    "the same on two spots": {"rounds": 1.5e7, "spots": 2, **COUNTER},
    "the same with six other players": {"rounds": 1e7, "others": 6, **COUNTER},
}
CASES = {
    **MAIN_CASES,
    "Hi-Lo and a ramp": {"rounds": 3e7, "ramp": RAMP},
    "flat bets, shuffled every round": {"rounds": 1e7, "rules": replace(RULES, penetration=0)},
    "flat bets, with six other players": {"rounds": 5e6, "others": 6},
    **{
        f"flat bets, {name}": {"rounds": 3e7, "rules": name}
        for name in ("vegas-strip", "spanish", "free-doubles", "double-exposure")
    },
}
PEER_ROUNDS = 10_000_000
# Against another version, turns are this much shorter and this much more often.
SHORTER, MORE_OFTEN = 10, 3


def rate(case, clock=time.process_time, threads=1):
    """Rounds a second of the whole call, once it is compiled and its lookups are built."""
    run = partial(simulate, **{"rules": RULES} | case, seed=1, threads=threads)
    run(rounds=1)
    start = clock()
    return run().rounds / (clock() - start)


def two_threads_over_one():
    case = CASES[FLAT] | {"rounds": 1e8}
    return rate(case, time.perf_counter, threads=2) / rate(CASES[FLAT], time.perf_counter)


def shuffling_rate():
    """The rounds a second that there would be if playing took no time."""
    # Another version runs this file too, and may not have these.
    from upcard.simulator.blocks import new_work
    from upcard.simulator.kernel.block import shuffle_shoes
    from upcard.simulator.lookups.game import game_lookups

    sample = simulate(RULES, rounds=1e6, seed=1)
    games, works, shoes = game_lookups(sample.setup), new_work(1, 0), 2**19
    shuffle_shoes(games, works, 1)
    start = time.process_time()
    shuffle_shoes(games, works, shoes)
    return shoes * sample.rounds / sample.tally.moments.shoes / (time.process_time() - start)


def peer_rate(command):
    before = os.times()
    run = [*shlex.split(command), str(PEER_ROUNDS)]
    output = subprocess.run(run, capture_output=True, text=True, check=True).stdout
    after = os.times()
    try:
        seconds = float(output.splitlines()[-1])
    except (ValueError, IndexError):
        seconds = after.children_user + after.children_system
        seconds -= before.children_user + before.children_system
    return PEER_ROUNDS / seconds


def spread(values, unit=1):
    middle, low, high = (pick(values) / unit for pick in (statistics.median, min, max))
    return f"{middle:6.2f}  ({low:.2f} to {high:.2f})"


def beside_peers(peers, turns):
    timers = {"shuffling alone": shuffling_rate}
    timers |= {name: partial(rate, case) for name, case in CASES.items()}
    timers |= {peer: partial(peer_rate, peer) for peer in peers}
    # Taking turns spreads the machine's slow moments over all sides.
    rates = [{name: timer() for name, timer in timers.items()} for _ in range(turns)]

    print("Million rounds a CPU second, on one thread: the median, and the range")
    for name in timers:
        print(spread([turn[name] for turn in rates], 1e6), name)
    for peer in peers:
        print(f"Times as fast as {peer}")
        for name in MAIN_CASES:
            print(spread([turn[name] / turn[peer] for turn in rates]), name)
    print("Two threads over one, by the clock")
    print(spread([two_threads_over_one() for _ in range(turns)]), FLAT)


def against(other, turns):
    """Each version stays loaded in a process of its own, and they take short turns."""

    def ask(worker, name):
        print(name, file=worker.stdin, flush=True)
        return float(worker.stdout.readline())

    with ExitStack() as stack:
        workers = [
            stack.enter_context(start_worker(tree)) for tree in (Path(__file__).parents[1], other)
        ]
        print(f"Times as fast as {other}: the median, the range, and million rounds a CPU second")
        for name in MAIN_CASES:
            rates = [[ask(worker, name) for worker in workers] for _ in range(MORE_OFTEN * turns)]
            ours, theirs = (statistics.median(side) / 1e6 for side in zip(*rates, strict=True))
            print(spread([a / b for a, b in rates]), f"{ours:5.1f} against {theirs:4.1f} ", name)


def start_worker(tree):
    environment = os.environ | {"PYTHONPATH": str(tree.resolve() / "src")}
    command, pipe = [sys.executable, __file__, "--worker"], subprocess.PIPE
    return subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True)


def work():
    """Answer each line, which names a case, with the rate of a short run of it."""
    for line in sys.stdin:
        case = MAIN_CASES[line.strip()]
        print(rate(case | {"rounds": case["rounds"] / SHORTER}), flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    sides = parser.add_mutually_exclusive_group()
    sides.add_argument("--peer", metavar="COMMAND", action="append", default=[])
    sides.add_argument("--against", metavar="PATH", type=Path)
    sides.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--turns", type=int, default=5, help="how often each is timed")
    options = parser.parse_args()
    if options.worker:
        work()
    elif not options.against:
        beside_peers(options.peer, options.turns)
    elif (options.against / "src" / "upcard").is_dir():
        against(options.against, options.turns)
    else:
        parser.error(f"{options.against} has no src/upcard. Give the top folder of a checkout.")


if __name__ == "__main__":
    main()
