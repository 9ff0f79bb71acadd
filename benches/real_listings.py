#!/usr/bin/env python3
"""Load, check and run every listing under some folders, on answers that are the same for all.

usage: real_listings.py RBASIC FOLDER...
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ANSWERS = b"1\nY\n3,4\n\n2\nN\n5\nA\n10\nYES\n" * 6
STEPS, SECONDS = 50_000, 60


def outcomes(rbasic: str, file: Path) -> list[str]:
    def status(*arguments: str | Path) -> int:
        return subprocess.run([rbasic, *arguments], capture_output=True, timeout=SECONDS, check=False).returncode

    if status("list", file):
        return ["refused"]
    checked = [] if status("check", file) else ["passes check"]
    with tempfile.TemporaryDirectory() as copy:
        for neighbour in filter(Path.is_file, file.parent.iterdir()):
            shutil.copyfile(neighbour, Path(copy, neighbour.name))
        command = [rbasic, file.name, "--seed", "1", "--mute", "--max-steps", str(STEPS)]
        done = subprocess.run(command, cwd=copy, input=ANSWERS, capture_output=True, timeout=SECONDS, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"{file} ended with status {done.returncode}")
    report = done.stderr.decode()
    error = re.search(r"× (.*?)(?: in \d+)?$", report, re.MULTILINE)
    if error is None or "no more input" in report or "--max-steps" in report:
        return ["loads", *checked, "runs without an error"]
    return ["loads", *checked, f"stops: {error[1]}"]


def main(rbasic: str, folders: list[str]) -> None:
    files = (file for folder in folders for file in sorted(Path(folder).resolve().rglob("*")))
    distinct = {file.read_bytes(): file for file in files if file.suffix.lower() in (".bas", ".asc") and file.is_file()}
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda file: outcomes(rbasic, file), distinct.values())
        counts = Counter(outcome for result in results for outcome in result)
    for outcome, count in counts.most_common():
        print(f"{count:6} {100 * count / counts['loads']:5.1f}%  {outcome}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(str(Path(sys.argv[1]).resolve()), sys.argv[2:])
