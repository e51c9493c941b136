#!/usr/bin/env bash
# Classifies with CNSCClassifier, and with a forest on CNSC codes and on the raw attributes.
# The class is the last attribute.
set -euo pipefail
here=$(dirname "$0")
if [ $# -eq 0 ]; then
  set -- "$here/data/fashion-train.arff.gz" "$here/data/fashion-test.arff.gz"
elif [ $# -ne 2 ]; then
  echo "Usage: $0 [TRAIN.arff TEST.arff]" >&2
  exit 2
fi

source "$here/scratch-weka.sh"
java "${weka_flags[@]}" -cp "$weka:$WEKA_HOME/packages/cnsc/*:$WEKA_HOME/packages/cnsc/lib/*" \
  "$here/Compare.java" "$@"
