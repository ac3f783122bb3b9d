#!/usr/bin/env bash
# Trains the embedded English model. Run it again to resume.
#   crates/mwp-weights-en/train.sh FOLDER
set -euo pipefail
crate=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?name a folder to work in}" && cd "$1"

for name in mawps gsm8k asdiv-a svamp; do mwp data fetch $name; done
unseen=(--without-twins-of asdiv-a --without-twins-of svamp:test --near)
mwp data convert mawps "${unseen[@]}" --out mawps.jsonl
mwp data convert gsm8k:train "${unseen[@]}" --out gsm8k.jsonl
mwp data augment mawps.jsonl --seed 1 --limit 2 --out mawps-augmented.jsonl
mwp data generate --count 54000 --seed 1 >generated.jsonl
mwp data generate --count 150000 --seed 1 >generated-more.jsonl

# A file that is named twice is seen twice as often.
mawps=(mawps.jsonl mawps-augmented.jsonl)
valid=(--valid asdiv-a:fold0:test asdiv-a:fold1:test)
common=("${valid[@]}" --resume --threads 1 --set max_steps=5 --set warmup_steps=150)
mwp train --recipe deductive-minilm --out minilm "${common[@]}" \
    --train generated.jsonl gsm8k.jsonl mawps.jsonl mawps.jsonl "${mawps[@]}" mawps-augmented.jsonl \
    --epochs 10 --set steps_per_epoch=285 --set batch_size=24
mwp train --recipe deductive --out bilstm "${common[@]}" \
    --train generated-more.jsonl gsm8k.jsonl gsm8k.jsonl "${mawps[@]}" "${mawps[@]}" "${mawps[@]}" "${mawps[@]}" \
    --epochs 12 --set steps_per_epoch=450 --set 'constants=[1,2,3,4,5,7,10,12,24,60,100,1000,3.14]' \
    --set hidden=128 --set width=64 --set embedding=64 --set dropout=0.12 --set blindness=2 --set learning_rate=5e-3
mwp ensemble minilm/model.mwp bilstm/model.mwp --rule sum "${valid[@]}" --out "$crate/model.mwp"
