#!/usr/bin/env bash
# Trains the embedded Chinese model. Run it again to resume. Further flags, such as --device, go to `mwp train`.
#   crates/mwp-weights-zh/train.sh FOLDER [FLAGS]
set -euo pipefail
crate=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?name a folder to work in}" && cd "$1"

for name in math23k ape210k; do mwp data fetch $name; done
unseen=(--without-twins-of math23k:valid --without-twins-of math23k:test)
mwp data convert ape210k "${unseen[@]}" --out ape-all.jsonl
mwp data split ape-all.jsonl --test 0.2 --seed 1 --out ape --force
cp ape/train.jsonl ape210k.jsonl
mwp data augment math23k:train --seed 1 --limit 2 --out variants-all.jsonl
mwp data convert variants-all.jsonl "${unseen[@]}" --out variants.jsonl

practice=$crate/../../datasets/practice/zh.jsonl
# A file that is named twice is seen twice as often.
public=(math23k:train math23k:train ape210k.jsonl ape210k.jsonl variants.jsonl)
common=(--recipe deductive --resume --valid math23k:valid "$practice" --set storage=i8 "${@:2}")
generate() {
    mwp data generate --language zh --count 40000 --seed "$1" --out "generated-all-$1.jsonl"
    mwp data convert "generated-all-$1.jsonl" "${unseen[@]}" --out "generated-$1.jsonl"
}
member() {
    generate "$1"
    mwp train "${common[@]}" --seed "$1" --out "first-$1" --train "${public[@]}" "generated-$1.jsonl" \
        --epochs 12 --set steps_per_epoch=330 --set batch_size=256 --set learning_rate=4e-3 --set warmup_steps=200 \
        --set tokens=characters --set lexicon=true --set 'constants=[1,2,3,4,6,7,10,12,24,60,100,180,1000,3.14]'
    generate "1$1"
    mwp train "${common[@]}" --seed "1$1" --out "member-$1" --train "${public[@]}" "generated-1$1.jsonl" \
        --init "first-$1/model.mwp" --epochs 4 --set steps_per_epoch=435 --set batch_size=128 \
        --set learning_rate=1.2e-3 --set warmup_steps=100
}
members=()
for seed in 1 2 3; do
    member $seed &
    members+=($!)
done
for member in "${members[@]}"; do wait "$member"; done
# The practice problems get as much say in the calibration as Ape210K's.
mwp ensemble member-{1,2,3}/model.mwp --rule sum --guards zh --valid ape/test.jsonl "$practice" "$practice" "$practice" \
    --out "$crate/model.mwp"
