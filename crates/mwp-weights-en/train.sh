#!/usr/bin/env bash
# Trains the embedded English model. Run it again to resume. Further flags, such as --device, go to `mwp train`.
#   crates/mwp-weights-en/train.sh FOLDER [FLAGS]
set -euo pipefail
crate=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?name a folder to work in}" && cd "$1"

for name in mawps gsm8k asdiv-a svamp; do mwp data fetch $name; done
unseen=(--without-twins-of asdiv-a --without-twins-of svamp:test --near)
mwp data convert mawps "${unseen[@]}" --out mawps.jsonl
mwp data convert gsm8k:train "${unseen[@]}" --out gsm8k.jsonl
mwp data augment mawps.jsonl --seed 1 --limit 2 --out variants.jsonl
mwp data generate --count 250000 --seed 1 --out generated.jsonl

# A file that is named four times is seen four times as often.
public=(mawps.jsonl mawps.jsonl variants.jsonl gsm8k.jsonl)
valid=(--valid asdiv-a:fold0:test asdiv-a:fold1:test "$crate/../../datasets/practice/en.jsonl")
common=(--train generated.jsonl "${public[@]}" "${public[@]}" "${public[@]}" "${public[@]}" "${valid[@]}" --resume
    --epochs 12 --set batch_size=256 --set max_steps=5 --set warmup_steps=200 --set storage=i8
    --set 'constants=[1,2,3,4,5,7,10,12,24,60,100,180,1000,3.14]' "${@:2}")
mwp train --recipe deductive-minilm --out minilm "${common[@]}" --set steps_per_epoch=330 --set vocabulary=8000 \
    --set groups.bert.learning_rate=3e-4 --set learning_rate=1.5e-3 &
minilm=$!
mwp train --recipe deductive --out bilstm "${common[@]}" --set steps_per_epoch=330 \
    --set dropout=0.2 --set blindness=1.2 --set learning_rate=4e-3 --set embedding=96
wait $minilm
mwp ensemble minilm/model.mwp bilstm/model.mwp --rule sum --guards en "${valid[@]}" --out "$crate/model.mwp"
