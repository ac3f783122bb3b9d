#!/usr/bin/env bash
# Trains one round of the embedded Chinese model, and writes FOLDER/round-ROUND/model.mwp. A round goes on from the weights of
# the one before, or without them from the embedded ones, on newly generated problems. Run it again to resume. Name stages to
# run only those.
#   crates/mwp-weights-zh/train.sh FOLDER ROUND [data] [1] [2] [ensemble]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
round=${2:?name a folder to work in, and a round}
mkdir -p "$1/round-$round" && cd "$1/round-$round"
practice=$root/datasets/practice/zh.jsonl
curriculum=$root/datasets/curriculum/zh
unseen=()
for name in math23k:valid math23k:test cmath ccf-bdci:valid "$practice" "$curriculum"*.jsonl "$root"/datasets/school/zh*.jsonl; do
    unseen+=(--without-twins-of "$name")
done

# Keeps what retells no validation or test problem, and makes unanswerable problems of its first so many.
prepare() {
    mwp data convert "$1" "${unseen[@]}" --out "$2.jsonl"
    head -n "$3" "$2.jsonl" > head.jsonl
    mwp data augment head.jsonl --only unanswerable --limit 1 --seed "$round" --out "$2-spoilt.jsonl"
}

# The same, with our equations for the problems that have none that binds.
labelled() {
    mwp data label "$1" --equations "$root/datasets/labels/${1%:*}.tsv" --no-search --out labelled.jsonl
    prepare labelled.jsonl "$2" "$3"
}

data() {
    for name in math23k ape210k ccf-bdci cm17k cmath; do mwp data fetch $name; done
    # Math23K's own training split stays whole, but for its twins of the other datasets.
    mwp data convert math23k:train "${unseen[@]:4}" --out math23k.jsonl
    prepare math23k.jsonl sound 10000
    for name in ape210k cm17k; do labelled $name $name 2000; done
    for part in train unanswered; do labelled "ccf-bdci:$part" "contest-$part" 6000; done
    for part in $(seq "$parts"); do
        mwp data generate --language zh --count "$part_size" --seed "$round$part" --out raw.jsonl
        prepare raw.jsonl "generated-$part" "$spoilt"
    done
}

# The first round grows from the model of release 0.1.0, which the script of that commit trains.
member() {
    local start=("$inherit" "../round-$((round - 1))/member-$1/model.mwp")
    if [ "$round" = 1 ]; then
        git -C "$root" show 30c663d:crates/mwp-weights-zh/model.mwp > ../released.mwp
        start=(--grow ../released.mwp --set products=f32)
    elif [ ! -e "${start[1]}" ]; then
        start=(--grow "$root/crates/mwp-weights-zh/model.mwp")
    fi
    # A file that is named three times is seen three times as often.
    local train=(generated-?.jsonl ./*-spoilt.jsonl cm17k.jsonl contest-train.jsonl)
    for _ in $(seq "$repeats"); do train+=({math23k,contest-train,contest-unanswered,ape210k}.jsonl); done
    mwp train --out "member-$1" --seed "$round$1" "${start[@]}" --recipe school --train "${train[@]}" \
        --valid ccf-bdci:valid math23k:valid --resume --threads 1 --epochs 3 --set steps_per_epoch="$steps" \
        --set batch_size=96 --set learning_rate=2e-3 --set warmup_steps=150 --set dropout="$dropout" --set storage=i8 \
        --set tokens=characters --set lexicon=true --set min_word_count=10 --set echoes="$echoes" --set ties="$ties"
}

# The hashes of all generated texts would take a third of the file.
ensemble() {
    mwp ensemble member-?/model.mwp --rule sum --guards zh --out model.mwp \
        --valid ccf-bdci:valid math23k:valid "$practice" "$curriculum.jsonl" "$curriculum-unanswerable.jsonl" \
        --keep-twins-of math23k ape210k ccf-bdci:train ccf-bdci:unanswered cm17k cmath
}

inherit=--init echoes=false ties=false part_size=50000 spoilt=4000
case $round in
    1) parts=4 repeats=3 steps=700 dropout=0.25 ;;
    2) parts=5 repeats=4 steps=1650 dropout=0.15 ;;
    3) parts=5 repeats=4 steps=1650 dropout=0.15 inherit=--grow echoes=true ;;
    4) parts=6 repeats=4 steps=1650 dropout=0.15 inherit=--grow echoes=true ties=true spoilt=5500 ;;
    5) parts=8 repeats=5 steps=2400 dropout=0.15 inherit=--grow echoes=true ties=true spoilt=4500 ;;
    6) parts=6 repeats=5 steps=3000 dropout=0.15 inherit=--grow echoes=true ties=true part_size=80000 spoilt=7000 ;;
    *) echo "round $round has no schedule" >&2 && exit 2 ;;
esac
for stage in ${3:-data 1 2 ensemble} "${@:4}"; do
    case $stage in [1-9]) member "$stage" ;; *) "$stage" ;; esac
done
