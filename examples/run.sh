#!/usr/bin/env bash
# Classifies with SMO on CNSC codes and on the raw attributes, beside CNSCClassifier and a forest.
# The class is the last attribute. Options after the files go to the filter.
set -euo pipefail
here=$(dirname "$0")
if [ $# -eq 0 ]; then
  set -- "$here/data/fashion-train.arff.gz" "$here/data/fashion-test.arff.gz" -patch 5
elif [ $# -lt 2 ]; then
  echo "Usage: $0 [TRAIN.arff TEST.arff [FILTER OPTIONS]]" >&2
  exit 2
fi

# A build is too short to repay Java's optimising compiler.
export MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}"
source "$here/scratch-weka.sh"
java "${weka_flags[@]}" -cp "$weka:$WEKA_HOME/packages/cnsc/*:$WEKA_HOME/packages/cnsc/lib/*" \
  "$here/Compare.java" "$@"
