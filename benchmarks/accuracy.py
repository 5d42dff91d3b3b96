"""Marks 100,000 simulated answers, and prints the tables for docs/marking-accuracy.md. It fails if any mark is wrong.

python benchmarks/accuracy.py    needs the libraries that the tests use
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from simulation.report import report
from simulation.verdicts import FAULTS, simulate

ANSWERS = 100_000

if __name__ == "__main__":
    results = list(simulate(ANSWERS))
    sys.stdout.reconfigure(encoding="utf-8")
    print(report(results))
    sys.exit(any(result.verdict in FAULTS for result in results))
