#!/usr/bin/env bash
# Prints a small decision tree for raw texts, and its test: text-tree.sh [TRAIN.arff [TEST.arff]]
# The class is the last attribute. Without a test file, the tree is cross-validated.
set -euo pipefail
source "$(dirname "$0")/scratch-weka.sh"

words="weka.filters.unsupervised.attribute.StringToWordVector -C -L -W 5000 -M 2 \
  -tokenizer weka.core.tokenizers.AlphabeticTokenizer \
  -stopwords-handler weka.core.stopwords.Rainbow"

# -v leaves out the test on the training rows, which the filter has learned.
run_weka weka.classifiers.meta.FilteredClassifier -v \
  -t "${1:-$root/examples/data/messages.arff}" ${2:+-T "$2"} \
  -F "weka.filters.MultiFilter -F \"$words\" -F weka.filters.supervised.attribute.CNSCByClass" \
  -W weka.classifiers.trees.J48
