#!/usr/bin/env python3
"""Rebuild the two models of `rbasic recover`. docs/recover.md names the fonts and packages that this needs."""

import argparse
from pathlib import Path

import corpus
import network
import ngrams
import torch
from rows import Press

SEED, STEPS = 1983, 32000
# Ahl's games are long and have none of these.
IDIOM_WEIGHT = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ahl", type=Path, help="a checkout of coding-horror/basic-computer-games")
    parser.add_argument("--out", type=Path, default=corpus.ROOT / "src/tools/recover/models")
    parser.add_argument("--steps", type=int, default=STEPS)
    args = parser.parse_args()
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    lines = corpus.listings(args.ahl)
    (args.out / "ngrams.bin").write_bytes(ngrams.model(lines + IDIOM_WEIGHT * corpus.idioms()))
    for trained in network.train(Press(lines, SEED), args.steps):
        (args.out / "glyphs.bin").write_bytes(trained.to_bytes())


if __name__ == "__main__":
    main()
