#!/usr/bin/env python3
"""Builds rbasic and prints the tables of docs/performance.md.

usage: benches/run.py [speed] [peers] [scaling] [memory]    (all of them by default)

Times are CPU seconds, with the output going to a pipe: beside Lua the median of 15 runs in turn,
otherwise the least of five.
A peer that is not installed (lua5.4, luajit, brandy, pcbasic) is left out. Needs a Unix and GNU time.
"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORKLOADS = ROOT / "benches" / "workloads"
RBASIC = str(ROOT / "target" / "release" / "rbasic")
LUA = "lua5.4"
LUAJIT = ["luajit", "-joff"]
# These use nothing that BBC BASIC spells differently, so Brandy runs them too.
PORTABLE = ["digits", "loops", "mandel", "sieve", "sort", "strings"]


def once(command: list[str], typed: str = "") -> tuple[float, bytes]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "XDG_STATE_HOME": os.getcwd()}
    printed = subprocess.run(command, input=typed.encode(), capture_output=True, env=environment).stdout
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, printed


def seconds(command: list[str], typed: str = "", runs: int = 5) -> float:
    return min(once(command, typed)[0] for _ in range(runs))


def megabytes(command: list[str], typed: str = "") -> float:
    once(["time", "--quiet", "-f", "%M", "-o", "peak", *command], typed)
    return int(Path("peak").read_text()) / 1024


def written(name: str, text: str) -> str:
    Path(name).write_text(text)
    return name


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def speed() -> None:
    luas = [lua for lua in ([LUA], LUAJIT) if shutil.which(lua[0])]
    heading("Workload", "rbasic's time", *(f"Against {' '.join(lua)}" for lua in luas))
    table: list[list[float]] = []
    for listing in sorted(WORKLOADS.glob("*.bas")):
        commands = [[RBASIC, str(listing)], *([*lua, str(listing.with_suffix(".lua"))] for lua in luas)]
        ours, *others = zip(*([once(command) for command in commands] for _ in range(15)))
        if any(theirs[0][1].split() != ours[0][1].split() for theirs in others):
            sys.exit(f"{listing.stem}: they print different results")
        # A shared machine changes speed from second to second, so each run is held against its neighbour.
        table.append([statistics.median(a[0] / b[0] for a, b in zip(ours, theirs)) for theirs in others])
        row(listing.stem, f"{statistics.median(run[0] for run in ours):.2f}", *(f"{ratio:.2f}" for ratio in table[-1]))
    row("Geometric mean", "", *(f"{statistics.geometric_mean(ratios):.2f}" for ratios in zip(*table)))


def peers() -> None:
    heading("Workload", "Peer", "Its time", "Times rbasic's")
    for name in PORTABLE if shutil.which("brandy") else []:
        listing = str(WORKLOADS / f"{name}.bas")
        theirs = seconds(["brandy", "-quit", listing], runs=3)
        row(name, "Brandy", f"{theirs:.2f}", f"{theirs / seconds([RBASIC, listing]):.1f}")
    if shutil.which("pcbasic"):
        whole = WORKLOADS / "loops.bas"
        short = written("SHORT.BAS", whole.read_text().replace("I=1 TO 3000", "I=1 TO 10"))
        start, run = (seconds(["pcbasic", name, "-n", "-q"], runs=2) for name in (written("NONE.BAS", ""), short))
        theirs = (run - start) * 300
        row("loops (1/300 of it, scaled)", "PC-BASIC", f"{theirs:.0f}", f"{theirs / seconds([RBASIC, str(whole)]):.0f}")


def scaling() -> None:
    heading("Lines", "Load and run", "check", "compare", "Load and RENUM", "Load and enter 1,000 lines", "10 million jumps")
    for count in (600, 6000, 60000):
        lines = [f"{n} A=A+{n}:IF A<0 THEN {n * 7 % count + 1}" for n in range(1, count + 1)]
        name = written("long.bas", "\n".join(lines))
        entered = "".join(f"{n} PRINT\n" for n in range(1, 1001))
        runs = [([name], ""), (["check", name], ""), (["compare", name, name], "")]
        runs += [(["-i", name], "RENUM 2,,1\n"), (["-i", name], entered)]
        cells = [f"{seconds([RBASIC, *a], t):.3f} s, {megabytes([RBASIC, *a], t):.0f} MB" for a, t in runs]
        text = "\n".join([f"0 GOTO {count}", *lines[:-1], f"{count} N=N+1:IF N<5E6 THEN 0"])
        many, one = (seconds([RBASIC, written("jumps.bas", text.replace("5E6", rounds))]) for rounds in ("5E6", "1"))
        row(count, *cells, f"{many - one:.3f} s")


def memory() -> None:
    heading("One line", "Time", "Memory")
    for command in [RBASIC, written("one.bas", "10 PRINT 1\n")], [LUA, written("one.lua", "print(1)\n")]:
        if shutil.which(command[0]):
            mean = statistics.mean(once(command)[0] for _ in range(200))
            row(Path(command[0]).name, f"{mean * 1000:.2f} ms", f"{megabytes(command):.1f} MB")
    heading("Endless loop", "After 100,000 statements", "After 30 million")
    for what, text in {
        "building strings": '10 A$=A$+STR$(RND):IF LEN(A$)>200 THEN A$=""\n20 GOTO 10\n',
        "jumping out of FOR": "10 FOR I=1 TO 9:FOR J=1 TO 9:GOTO 10\n20 NEXT J,I\n",
    }.items():
        name = written("endless.bas", text)
        row(what, *(f"{megabytes([RBASIC, name, '--max-steps', str(n)]):.1f} MB" for n in (10**5, 3 * 10**7)))


def main(names: list[str]) -> None:
    tables: dict[str, Callable[[], None]] = {table.__name__: table for table in (speed, peers, scaling, memory)}
    if not set(names) <= set(tables):
        sys.exit(__doc__)
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in names or tables:
            tables[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
