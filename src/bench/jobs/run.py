"""python run.py FOLDER COMMAND... [-- JOB...] times the long jobs on the inputs in FOLDER.

A COMMAND is the path of a launcher bin/cnsc, or the word scikit-learn. They take turns, RUNS times
(3 unless that variable is set), and the table has each one's median time and its answer.
"""
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image
from sklearn.metrics import normalized_mutual_info_score

JOBS = {
    "cells": "fit cells.h5ad --atoms 20 --output o.npy",
    "counts": "fit few-cells.h5ad --atoms 15 --loss kl --output o.npy",
    "consensus": "fit few-cells.h5ad --atoms 15 --restarts 50 --consensus",
    "rank-cells": "fit few-cells.h5ad --atoms best",
    "rank-counts": "fit cohort.csv --loss kl --atoms best",
    "gaps-table": "fit table-gaps.npy --output o.npy",
    "gaps-images": "fit fashion-gaps.npy --output o.npy",
    "refit": "fit samples.csv --dictionary catalogue.csv --intervals --output o.csv",
    "classify": "classify fashion.csv --class kind",
    "cluster": "cluster fashion.csv --clusters 10 --output o.csv",
    "denoise": "fit noisy.png --patch 8 --emit rebuilt --output o.png",
}
PEER, PEER_JOBS = "scikit-learn", {"cells", "counts", "classify", "cluster"}


def answer(job, printed):
    if job == "cluster":
        table = pd.read_csv(folder / "o.csv")
        return f"NMI {normalized_mutual_info_score(table.kind, table.cluster):.2f}"
    if job == "denoise":
        clean, rebuilt = (np.array(Image.open(folder / name), "f8") for name in ("clean.png", "o.png"))
        return f"{10 * np.log10(255**2 / np.mean((clean - rebuilt) ** 2)):.1f} dB"
    found = re.findall(r"^(?:Loss|Held out): +\S+|^Atoms: +\d+(?=, by a sweep)", printed, re.M)
    return ", ".join(" ".join(line.lower().split()) for line in found)


def run(job, command):
    """Returns the seconds and the answer."""
    (folder / "model").unlink(missing_ok=True)
    if command == PEER:
        words = [sys.executable, Path(__file__).resolve().with_name("peer.py"), job]
    else:
        words = [Path(command).resolve(), *JOBS[job].split(), "--model", "model"]
    start = time.perf_counter()
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=True)
    seconds = time.perf_counter() - start
    return seconds, done.stdout.strip() if command == PEER else answer(job, done.stderr)


words = sys.argv[1:] + ["--"]
folder, commands = Path(words[0]), words[1 : words.index("--")]
for job in words[words.index("--") + 1 : -1] or JOBS:
    able = [command for command in commands if command != PEER or job in PEER_JOBS]
    turns = [[run(job, command) for command in able] for _ in range(int(os.environ.get("RUNS", 3)))]
    cells = [f"{statistics.median(run[0] for run in runs):.1f} s | {runs[0][1]}" for runs in zip(*turns)]
    print(f"| `{job}` |", " | ".join(cells), "|", flush=True)
