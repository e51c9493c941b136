"""Splits ARFF files whose last attribute is the class, and scores CatBoost with its defaults.

Usage: boosting.py FOLDER FILE.arff...

Each split is also written to FOLDER, as NAME.train.arff and NAME.test.arff, for the benchmark Splits.
"""

import re
import sys
import time
from pathlib import Path

import catboost
import numpy as np
import pandas as pd

MOST_TRAINING_ROWS = 20_000
SMALL_TABLE = 3000


def read(path):
    """The header, the lines of data, and which attributes are nominal."""
    lines = [line.strip() for line in path.read_text(encoding="latin1").splitlines()]
    lines = [line for line in lines if line and not line.startswith("%")]
    start = next(n for n, line in enumerate(lines) if line.lower().startswith("@data")) + 1
    nominal = ["{" in line for line in lines[:start] if line.lower().startswith("@attribute")]
    rows = [line for line in lines[start:] if not line.endswith("?")]
    return lines[:start], np.array(rows), nominal


def frame(rows, nominal):
    cells = pd.DataFrame([re.split(r"\s*,\s*" if "," in row else r"\s+", row) for row in rows])
    numbers = [c for c, is_nominal in enumerate(nominal) if not is_nominal]
    return cells.astype(object).apply(lambda c: pd.to_numeric(c, errors="coerce") if c.name in numbers else c)


def score(train, test, nominal):
    """Percent correct, or 100 less the root relative squared error; and the seconds of training."""
    kind = catboost.CatBoostClassifier if nominal[-1] else catboost.CatBoostRegressor
    model = kind(verbose=0, allow_writing_files=False)
    started = time.time()
    model.fit(train.iloc[:, :-1], train.iloc[:, -1], cat_features=np.flatnonzero(nominal[:-1]))
    seconds = time.time() - started
    predicted, truth = model.predict(test.iloc[:, :-1]).ravel(), test.iloc[:, -1].to_numpy()
    if nominal[-1]:
        return 100 * np.mean(predicted == truth), seconds
    spread = np.mean((truth - train.iloc[:, -1].mean()) ** 2)
    return 100 - 100 * np.sqrt(np.mean((predicted - truth) ** 2) / spread), seconds


def main(folder, *files):
    for path in map(Path, files):
        header, rows, nominal = read(path)
        order = np.random.default_rng(7).permutation(len(rows))
        cut = min(MOST_TRAINING_ROWS, int(len(rows) * 2 / 3))
        for turn in range(3 if len(rows) < SMALL_TABLE else 1):
            parts = np.split(rows[np.roll(order, turn * len(rows) // 3)], [cut])
            for name, part in zip(("train", "test"), parts):
                text = "\n".join([*header, *part, ""])
                Path(folder, f"{path.stem}-{turn}.{name}.arff").write_text(text, encoding="latin1")
            figure, seconds = score(*(frame(part, nominal) for part in parts), nominal)
            print(f"| `{path.stem}-{turn}` | CatBoost | {figure:.2f} | {seconds:.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
