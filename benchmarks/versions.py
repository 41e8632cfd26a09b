"""Time the solver, and the commands that rest on it, against another checkout of upcard, in turns.

    python benchmarks/versions.py PATH

To compile both for AVX2 on a processor that has more, set NUMBA_CPU_NAME=x86-64-v3 and an empty
NUMBA_CPU_FEATURES. `simulator.py` and `load.py` compare versions themselves, with `--against`.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

GAMES = {"solve classic": "classic", "solve with four hands": "6D H17 DOA DAS SP4"}
SOLVING = """
import sys, time, upcard
for line in sys.stdin:
    rules = upcard.load_rules(line.strip())
    upcard.solve(rules)
    start = time.process_time()
    for _ in range(5):
        upcard.solve(rules)
    print((time.process_time() - start) / 5, flush=True)
"""
PLAYING = "import pathlib, review, sys; review.play(pathlib.Path(sys.argv[1]))"
SOLVER_TURNS = 41


def environment(tree):
    folders = (str(tree.resolve() / name) for name in ("src", "benchmarks"))
    return os.environ | {"PYTHONPATH": os.pathsep.join(folders)}


def solve_seconds(solver, game):
    print(game, file=solver.stdin, flush=True)
    return float(solver.stdout.readline())


def command_seconds(tree, arguments):
    command, start = [sys.executable, "-m", "upcard", *arguments], time.perf_counter()
    subprocess.run(command, env=environment(tree), capture_output=True, check=True)
    return time.perf_counter() - start


def compare(name, timers, turns):
    times = [[timer() for timer in timers] for _ in range(turns)]
    ratios = sorted(theirs / ours for ours, theirs in times)
    ours, theirs = (statistics.median(side) for side in zip(*times, strict=True))
    print(
        f"{statistics.median(ratios):5.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        f"   {ours:.4g} s against {theirs:.4g} s   {name}",
        flush=True,
    )


def compare_solvers(trees):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        command = [sys.executable, "-c", SOLVING]
        start = (subprocess.Popen(command, env=environment(tree), **pipes) for tree in trees)
        solvers = list(map(stack.enter_context, start))
        for name, game in GAMES.items():
            compare(name, [partial(solve_seconds, each, game) for each in solvers], SOLVER_TURNS)


def compare_commands(trees, turns, scratch):
    # Each version reviews the same rounds, from a data folder in its own format.
    folders = [f"{scratch}/{place}" for place in range(len(trees))]
    indices = ["lab", "indices", "--count", "hi-lo", "--seed", "1", "--json"]
    for tree, folder in zip(trees, folders, strict=True):
        subprocess.run([sys.executable, "-c", PLAYING, folder], env=environment(tree), check=True)
        for compiling in ([*indices, "--states", "100"], ["edge"], ["chart"]):
            command_seconds(tree, compiling)
    commands = {
        "a second edge": [["edge"]] * 2,
        "a second chart": [["chart"]] * 2,
        "review of 1,000 rounds": [["review", "--json", "--data", folder] for folder in folders],
        "lab indices": [indices] * 2,
    }
    for name, arguments in commands.items():
        sides = zip(trees, arguments, strict=True)
        compare(name, [partial(command_seconds, *side) for side in sides], turns)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("other", metavar="PATH", type=Path, help="the top folder of a checkout")
    parser.add_argument("--turns", type=int, default=3, help="how often each command is timed")
    options = parser.parse_args()
    if not (options.other / "src" / "upcard").is_dir():
        parser.error(f"{options.other} has no src/upcard. Give the top folder of a checkout.")
    trees = [Path(__file__).parents[1], options.other]
    print("Times as fast: a solve by CPU time on one thread, and a whole command by the clock")
    compare_solvers(trees)
    if options.turns:
        with TemporaryDirectory() as scratch:
            compare_commands(trees, options.turns, scratch)


if __name__ == "__main__":
    main()
