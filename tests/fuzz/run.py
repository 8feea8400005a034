"""Runs every property test, round after round, each round with a new seed."""

import argparse
import random
import subprocess
import sys
import time


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=1)
    parser.add_argument("--seed", type=int, default=random.randrange(2**32), help="the first")
    arguments = parser.parse_args()
    start, rounds = time.monotonic(), 0
    while (minutes := (time.monotonic() - start) / 60) < arguments.minutes:
        seed = arguments.seed + rounds
        print(f"Seed {seed}, {minutes:.1f} minutes in", flush=True)
        command = [sys.executable, "-m", "pytest", "-q", "-n", "auto", "-m", "hypothesis"]
        if subprocess.call([*command, "--hypothesis-profile=fuzz", f"--hypothesis-seed={seed}"]):
            sys.exit(f"To repeat this round: python {sys.argv[0]} --seed {seed}")
        rounds += 1
    print(f"No fault in {rounds} rounds and {minutes:.1f} minutes")


if __name__ == "__main__":
    main()
