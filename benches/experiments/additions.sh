#!/usr/bin/env bash
# Measures what each kind of extra training data brings, on validation data, and prints figures for docs/augmentation.md.
# Run it again to resume. JOBS says how many models train at a time; further flags go to `mwp train`.
#   benches/experiments/additions.sh en|zh FOLDER [FLAGS]
set -euo pipefail
practice=$(cd "$(dirname "$0")/../../datasets/practice" && pwd)/${1:?name a language}.jsonl
language=$1 flags=("${@:3}")
mkdir -p "${2:?name a folder to work in}" && cd "$2"

# Every model takes the same steps, in one epoch, so that validation chooses nothing.
if [ "$language" = en ]; then
    unseen=(--without-twins-of asdiv-a --without-twins-of svamp:test --near)
    mwp data convert mawps "${unseen[@]}" --out base.jsonl
    mwp data convert gsm8k:train "${unseen[@]}" --out public.jsonl
    valid=(asdiv-a:fold0:test asdiv-a:fold1:test)
    settings=(steps_per_epoch=1000 hidden=128 width=64 embedding=64 dropout=0.12 blindness=2 max_steps=5)
else
    mwp data convert math23k:train --out base.jsonl
    mwp data convert ape210k --without-twins-of math23k:valid --without-twins-of math23k:test --out public.jsonl
    valid=(math23k:valid)
    settings=(steps_per_epoch=2000 hidden=128 width=64 embedding=64 dropout=0.12)
fi
settings+=(epochs=1 warmup_steps=100 learning_rate=5e-3 'constants=[1,2,3,4,5,6,7,10,12,24,60,100,180,1000,3.14]')
variations=(reversal reordering distractor question)
for name in "${variations[@]}"; do mwp data augment base.jsonl --only "$name" --out "$name.jsonl"; done
mwp data generate --language "$language" --count 20000 --out generated.jsonl

measure() {
    local name=$1 added=("${@:2}")
    mwp train --recipe deductive --train base.jsonl "${added[@]/%/.jsonl}" --valid "${valid[@]}" --out "$name" \
        --resume --threads 1 "${settings[@]/#/--set=}" "${flags[@]}" >&2
    score() { mwp eval "$@" --model "$name/model.mwp" --threads 1 | awk '$1 == "Answers" { print $2 }'; }
    echo "| $name | $(score "${valid[@]}") | $(score "$practice") |"
}

started=()
for row in nothing "${variations[@]}" variants public generated; do
    while [ "$(jobs -r | wc -l)" -ge "${JOBS:-2}" ]; do sleep 1; done
    case $row in
        nothing) measure $row & ;;
        variants) measure $row "${variations[@]}" & ;;
        *) measure $row $row & ;;
    esac
    started+=($!)
done
# A bare `wait` would hide a failure.
for job in "${started[@]}"; do wait "$job"; done
