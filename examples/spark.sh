#!/usr/bin/env bash
# Finds topics in the lines of a text file with spark-submit: spark.sh [FILE [MASTER]]
set -euo pipefail
: "${SPARK_HOME:?Set SPARK_HOME to a Spark 3.5 or 4 installation.}"
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mvn --batch-mode --quiet --file "$root/pom.xml" --projects src/spark --also-make \
  -Dmaven.test.skip -Dmaven.source.skip -Dmaven.javadoc.skip package >&2

cnsc=$(echo "$root"/target/cnsc-spark-*.jar)
javac -proc:none -cp "$cnsc:$SPARK_HOME/jars/*" -d "$scratch" "$root/examples/SparkTopics.java"
jar --create --file "$scratch/job.jar" -C "$scratch" SparkTopics.class
if [ $# -eq 0 ]; then
  grep '^m[0-9]' "$root/examples/data/messages.arff" | cut -d "'" -f 2 >"$scratch/lines.txt"
fi
# Without a master of the caller's, nothing listens beyond this machine.
if [ $# -lt 2 ]; then
  export SPARK_LOCAL_IP=127.0.0.1
fi
"$SPARK_HOME/bin/spark-submit" --master "${2:-local[2]}" --conf spark.ui.enabled=false \
  --jars "$cnsc" --class SparkTopics "$scratch/job.jar" "${1:-$scratch/lines.txt}"
