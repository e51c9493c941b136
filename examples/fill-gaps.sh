#!/usr/bin/env bash
# Prints an ARFF file with only its gaps filled. The last attribute is the class: fill-gaps.sh [FILE [ATOMS]]
set -euo pipefail
source "$(dirname "$0")/scratch-weka.sh"

run_weka .CNSC -emit filled -N "${2:-auto}" -c last -i "${1:-$root/examples/data/iris-gaps.arff}"
