#!/usr/bin/env bash
# Clusters a file in ELKI, by k-means on its codes and by CNSC's own rule: elki.sh [FILE [ELKI OPTION...]]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
if [ $# -eq 0 ]; then
  set -- "$root/examples/data/iris-gaps.arff" -dbc.parser ArffParser
fi
mvn --batch-mode --quiet --file "$root/pom.xml" --projects src/elki --also-make \
  -Dmaven.test.skip -Dmaven.source.skip -Dmaven.javadoc.skip package >&2

elki() {
  java -cp "$(echo "$root"/target/cnsc-elki-*.jar):$root/target/elki/*" \
    elki.application.KDDCLIApplication -dbc.in "$@" | grep -E ' ARI |Arithmetic NMI'
}

echo "k-means on three codes:"
elki "$@" -dbc.filter cnsc -cnsc.atoms 3 -algorithm clustering.kmeans.LloydKMeans \
  -kmeans.k 3 -kmeans.initialization KMeansPlusPlus -kmeans.seed 1
echo "cnscclustering:"
elki "$@" -algorithm cnscclustering -cnscclustering.k 3
