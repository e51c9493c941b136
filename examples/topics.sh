#!/usr/bin/env bash
# Prints the topics in an ARFF file's second attribute: topics.sh [FILE [NUMBER OF TOPICS]]
set -euo pipefail
source "$(dirname "$0")/scratch-weka.sh"

run_weka weka.filters.unsupervised.attribute.StringToWordVector -R 2 -C -L -W 5000 -M 2 \
  -tokenizer weka.core.tokenizers.AlphabeticTokenizer \
  -stopwords-handler weka.core.stopwords.Rainbow \
  -i "${1:-$root/examples/data/messages.arff}" -o "$scratch/words.arff"

# Labels are no words, so they pass. -output-debug-info prints the model, on standard error.
run_weka .CNSC -N "${2:-3}" -L 0.05 -scale tfidf -restarts 5 -nominal pass \
  -output-debug-info -i "$scratch/words.arff" -o "$scratch/codes.arff" 2>&1
