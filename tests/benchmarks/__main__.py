"""Prints each ratio and target: python -m tests.benchmarks [NAME ...]"""

import sys
from importlib import import_module

NAMES = "hosts", "scaling", "imports", "exporter", "search", "night", "commands", "league", "waits"

if __name__ == "__main__":
    print("| Measure | Ratio | Target |\n|---|--:|---|")
    for name in sys.argv[1:] or NAMES:
        for what, ratio, target in import_module(f"tests.benchmarks.{name}").measure():
            print(f"| {what} | {ratio:.2f} | {target} |", flush=True)
