#!/usr/bin/env bash
# Trains the embedded Chinese model. Run it again to resume.
#   crates/mwp-weights-zh/train.sh FOLDER
set -euo pipefail
crate=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?name a folder to work in}" && cd "$1"

mwp data fetch math23k
mwp data fetch ape210k
unseen=(--without-twins-of math23k:valid --without-twins-of math23k:test)
mwp data convert ape210k "${unseen[@]}" --out ape-all.jsonl
mwp data split ape-all.jsonl --test 0.2 --seed 1 --twins-together --out ape --force
cp ape/train.jsonl ape210k.jsonl
mwp data augment math23k:train --seed 1 --limit 2 --out variants-all.jsonl
mwp data convert variants-all.jsonl "${unseen[@]}" --out variants.jsonl

mwp train --recipe deductive --train math23k:train variants.jsonl ape210k.jsonl \
    --valid math23k:valid --calibration ape/test.jsonl --out run --resume --threads 1 --epochs 28 \
    --set steps_per_epoch=375 --set hidden=192 --set width=128 --set dropout=0.2 --set learning_rate=3e-3
cp run/model.mwp "$crate/model.mwp"
