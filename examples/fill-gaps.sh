#!/usr/bin/env bash
# Prints an ARFF file rebuilt from a few atoms, with its gaps filled: fill-gaps.sh [FILE [ATOMS]]
set -euo pipefail
source "$(dirname "$0")/scratch-weka.sh"

# Labels stay as they are: a rebuilt one would be the most likely, and not always the given one.
run_weka .CNSC -N "${2:-2}" -L 0 -scale attributes -nominal pass -emit rebuilt -decimal 2 \
  -i "${1:-$root/examples/data/iris-gaps.arff}"
