"""Time and peak memory of whole `cca` processes. Run it in a base install, on an idle machine.

CCA_DATA=... CCA_PAPERS=... python benchmarks/speed.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

CCA = str(Path(sys.executable).with_name("cca"))
KILOBYTE = 1024 if sys.platform == "darwin" else 1


def measure(command: list[str], repeats: int) -> tuple[float, float]:
    """Median seconds, and peak megabytes."""
    seconds, megabytes = [], []
    for _ in range(repeats):
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {' '.join(command)}")
        seconds.append(time.perf_counter() - started)
        megabytes.append(usage.ru_maxrss / KILOBYTE / 1024)
    return median(seconds), max(megabytes)


def main() -> None:
    paper = Path(os.environ["CCA_PAPERS"]) / "jats" / "elife00013.xml"
    baseline, _ = measure([sys.executable, "-c", "import spacy, lightgbm"], 5)
    print(f"Baseline, importing spaCy and LightGBM: {baseline:.2f} s\n")
    print("| Command | Seconds | Times the baseline | Peak MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        commands = [("--help", [], 9), ("analyze", [str(paper)], 5)]
        commands += [(f"train {data}", ["--out", scratch], 1) for data in ("jiang2021", "multicite-3", "scicite")]
        for words, more, repeats in commands:
            seconds, megabytes = measure([CCA, *words.split(), *more], repeats)
            print(f"| `cca {words}` | {seconds:.2f} | {seconds / baseline:.2f} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
