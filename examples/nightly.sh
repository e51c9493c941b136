#!/usr/bin/env bash
# Classifies texts by their words, with CNSCClassifier.
# The ARFF files have an id, a text and a class, which may be ? when scoring.
#   nightly.sh train LABELLED.arff MODEL
#   nightly.sh score NEW.arff MODEL PREDICTIONS.txt
# Weka exits with 0 after errors and takes a malformed row for the end of the file, so this script
# counts what Weka did, and replaces a file only if that is right.
set -euo pipefail
case "${1:-}/$#" in
  train/3 | score/4) ;;
  *) sed -n '4,5s/^# */Usage: /p' "$0" >&2 && exit 2 ;;
esac
source "$(dirname "$0")/scratch-weka.sh"

data=$2
model=$3
rows=$(awk 'seen && !/^[ \t\r]*(%|$)/ { rows++ } tolower($1) ~ /^@data/ { seen = 1 }
  END { print rows + 0 }' "$data")

# Takes a file of Weka's predictions, each of which starts with its row's number.
require_all_rows() {
  local predictions
  predictions=$(grep -cE '^ *[0-9]+ +[0-9]+:' "$1" || true)
  if [ "$rows" -eq 0 ] || [ "$predictions" -ne "$rows" ]; then
    echo "Weka classified $predictions of the $rows rows of $data, so nothing was written." >&2
    exit 1
  fi
}

filters=weka.filters.unsupervised.attribute
classifier=weka.classifiers.meta.FilteredClassifier
if [ "$1" = train ]; then
  run_weka $classifier -t "$data" -no-cv -d "$scratch/model" \
    -F "weka.filters.MultiFilter -F \"$filters.Remove -R 1\" \
        -F \"$filters.StringToWordVector -C -L -tokenizer weka.core.tokenizers.AlphabeticTokenizer\" " \
    -W weka.classifiers.functions.CNSCClassifier -- -N "${ATOMS:-auto}" >/dev/null
  run_weka $classifier -l "$scratch/model" -T "$data" -p 1 >"$scratch/predictions"
  require_all_rows "$scratch/predictions"
  mv "$scratch/model" "$model"
else
  run_weka $classifier -l "$model" -T "$data" -p 1 >"$scratch/predictions"
  require_all_rows "$scratch/predictions"
  mv "$scratch/predictions" "$4"
fi
