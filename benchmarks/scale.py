"""Time and memory at the usual size of the data and at ten times that, on made-up data.

Each size has a SQLite database of its own, and each step a process of its own.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time

import django

from benchmarks.speed import MAXRSS_PER_MB

SIZES = (1, 10)
STEPS = ("prepare", "import_words", "import_puzzles", "refresh", "ruling", "browse")


def main() -> None:
    columns = [_measure(size) for size in SIZES]
    print(f"{'':44}" + "".join(f"{size:>9}x" for size in SIZES) + f"{'growth':>10}")
    for name in columns[0]:
        figures = [column[name] for column in columns]
        figures.append(figures[-1] / figures[0])
        print(f"{name:44}" + "".join(f"{figure:10,.1f}" for figure in figures))


def _measure(size: int) -> dict[str, float]:
    figures: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        environment = {"DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "config.settings"}
        for step in STEPS:
            line = [sys.executable, "-m", "benchmarks.scale", step, str(size)]
            figures |= json.loads(subprocess.check_output(line, env=environment))
    return figures


def _run_step(name: str, size: int) -> None:
    django.setup()
    from benchmarks import scale_steps  # it imports models, so Django comes first

    started = time.perf_counter()
    figures = getattr(scale_steps, name)(size)
    if figures is None:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MB
        figures = {f"{name}, s": time.perf_counter() - started, f"{name}, peak MB": peak}
    print(json.dumps(figures))


if __name__ == "__main__":
    if sys.argv[1:]:
        _run_step(sys.argv[1], int(sys.argv[2]))
    else:
        main()
