#!/usr/bin/env python3
"""Convert listings with rbasic, load the results in PC-BASIC, and compare what that saves with the original.

usage: conversions.py RBASIC FOLDER [EVERY]

It takes every EVERYth .bas and .asc file under FOLDER (7 by default), and needs `pcbasic` on the path.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path


def status(*command: str | Path) -> int:
    return subprocess.run(command, capture_output=True, check=False).returncode


def outcome(rbasic: str, listing: Path, form: str) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        converted = status(rbasic, "convert", listing, "--to", form, "-o", folder / "IN.BAS")
        if converted > 1:
            return "refused by rbasic"
        commands = b'LOAD "IN":PRINT\rSAVE "OUT"\rSYSTEM\r'
        # Without the flag, PC-BASIC ends a line at GW-BASIC's own break inside one.
        pcbasic = ["pcbasic", "-n", "--soft-linefeed"]
        subprocess.run(pcbasic, input=commands, cwd=folder, capture_output=True, timeout=600, check=False)
        is_same = status(rbasic, "compare", listing, folder / "OUT.BAS") == 0
        result = ("named, " if converted else "") + ("the same" if is_same else "not the same")
        if result != "the same":
            print(f"{form}: {listing}: {result}", file=sys.stderr)
        return result


def main() -> None:
    rbasic, folder, *every = sys.argv[1:]
    listings = sorted(path for path in Path(folder).rglob("*") if path.suffix.lower() in (".bas", ".asc"))
    chosen = listings[:: int(every[0]) if every else 7]
    for form in ("dos", "tokenised", "protected"):
        print(form, dict(Counter(outcome(rbasic, listing, form) for listing in chosen)), flush=True)


if __name__ == "__main__":
    main()
