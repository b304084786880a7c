"""Prints each ratio and target: python -m tests.benchmarks [NAME ...]"""

import sys
from importlib import import_module

if __name__ == "__main__":
    print("| Measure | Ratio | Target |\n|---|--:|---|")
    for name in sys.argv[1:] or (
        "hosts",
        "scaling",
        "imports",
        "exporter",
        "search",
        "night",
        "league",
        "waits",
    ):
        for what, ratio, target in import_module(f"tests.benchmarks.{name}").measure():
            print(f"| {what} | {ratio:.2f} | {target} |", flush=True)
