#!/usr/bin/env bash
# Trains one round of the embedded English model, and writes FOLDER/round-ROUND/model.mwp. A round goes on from the weights of
# the one before, or without them from the embedded ones, on newly generated problems. Run it again to resume. Name stages to
# run only those.
#   crates/mwp-weights-en/train.sh FOLDER ROUND [data] [bilstm] [minilm] [ensemble]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
round=${2:?name a folder to work in, and a round}
mkdir -p "$1/round-$round" && cd "$1/round-$round"
practice=$root/datasets/practice/en.jsonl
curriculum=$root/datasets/curriculum/en

# Keeps what retells no validation or test problem, and makes unanswerable problems of its first so many.
prepare() {
    local unseen=()
    for name in asdiv svamp:test gsm8k:test "$practice" "$curriculum"*.jsonl "$root"/datasets/school/en*.jsonl; do
        unseen+=(--without-twins-of "$name")
    done
    mwp data convert "$1" "${unseen[@]}" --near --out "$2.jsonl"
    head -n "$3" "$2.jsonl" > head.jsonl
    mwp data augment head.jsonl --only unanswerable --limit 1 --seed "$round" --out "$2-spoilt.jsonl"
}

# The same, with our equations for the problems that have none that binds.
labelled() {
    mwp data label "$1" --equations "$root/datasets/labels/$2.tsv" --no-search --out labelled.jsonl
    prepare labelled.jsonl "$2" "$3"
}

data() {
    for name in mawps gsm8k gsm8k-aug tinygsm mathcamps dmath asdiv svamp umwp; do mwp data fetch $name; done
    prepare mawps mawps 4000
    labelled gsm8k:train gsm8k 7500
    labelled mathcamps mathcamps 1000
    for name in gsm8k-aug tinygsm dmath; do labelled $name $name 4000; done
    mwp data augment mawps.jsonl --seed "$round" --limit 2 --out variants.jsonl
    for part in $(seq "$parts"); do
        mwp data generate --count "$part_size" --seed "$round$part" --out raw.jsonl
        prepare raw.jsonl "generated-$part" "$spoilt"
    done
}

# The first round grows from the model of release 0.1.0, which the script of that commit trains.
member() {
    local start=("$inherit" "../round-$((round - 1))/$1/model.mwp")
    if [ "$round" = 1 ]; then
        git -C "$root" show 30c663d:crates/mwp-weights-en/model.mwp > ../released.mwp
        start=(--grow ../released.mwp --set products=f32)
    elif [ ! -e "${start[1]}" ]; then
        start=(--grow "$root/crates/mwp-weights-en/model.mwp")
    fi
    mwp train --out "$1" "${start[@]}" --valid asdiv:valid "$practice" --resume --seed "$round" --threads 1 \
        --epochs 3 --set warmup_steps=150 --set storage=i8 --set echoes="$clues" --set ties="$clues" "${@:2}"
}

# A file that is named twice is seen twice as often.
others() {
    echo ./*-spoilt.jsonl mathcamps.jsonl
    for _ in $(seq "$1"); do echo {mawps,mawps,gsm8k,gsm8k,gsm8k-aug,tinygsm,variants,dmath}.jsonl; done
}

bilstm() {
    member bilstm --recipe school --train generated-?.jsonl $(others "$repeats") --set steps_per_epoch="$bilstm_steps" \
        --set batch_size=96 --set dropout=0.15 --set blindness=1.5 --set embedding=96
}

# MiniLM is ten times as slow, so it skips four in five of the generated problems that a BiLSTM is sure and right about.
minilm() {
    local train=(generated-?.jsonl $(others "$repeats"))
    if [ "$round" != 1 ]; then
        local marked=(generated-[1-"$minilm_parts"].jsonl)
        [ -e marks.jsonl ] || mwp eval "${marked[@]}" --model "$marker/model.mwp" --beam 1 --predictions marks.jsonl
        cat "${marked[@]}" | paste marks.jsonl - |
            awk -F '\t' '$1 !~ /"confidence":0\.['"$sure_tenths"'-9].*"correct":true/ || NR % 5 == 0 { print $2 }' > hard.jsonl
        train=(hard.jsonl $(others $((repeats - 1))))
    fi
    member minilm --recipe school-minilm --train "${train[@]}" --set steps_per_epoch="$minilm_steps" \
        --set batch_size=48 --set vocabulary=6000 --set groups.bert.learning_rate=1.2e-4
}

# The hashes of all generated texts would take a quarter of the file.
ensemble() {
    mwp ensemble minilm/model.mwp bilstm/model.mwp --rule sum --guards en --out model.mwp \
        --valid asdiv:valid "$practice" "$curriculum.jsonl" "$curriculum-unanswerable.jsonl" \
        --keep-twins-of mawps gsm8k gsm8k-aug tinygsm mathcamps dmath asdiv svamp:test umwp
}

inherit=--grow clues=true part_size=50000 spoilt=4500 marker=bilstm sure_tenths=8
case $round in
    1) parts=8 repeats=3 bilstm_steps=700 minilm_steps=700 clues=false ;;
    2) parts=3 repeats=2 bilstm_steps=900 minilm_parts=3 minilm_steps=760 clues=false inherit=--init marker=../round-1/bilstm ;;
    3) parts=6 repeats=2 bilstm_steps=1500 minilm_parts=4 minilm_steps=1600 spoilt=7000 ;;
    4) parts=6 repeats=3 bilstm_steps=6000 minilm_parts=6 minilm_steps=2900 spoilt=10000 part_size=100000 marker=../round-3/bilstm sure_tenths=6 ;;
    5) parts=6 repeats=4 bilstm_steps=6000 minilm_parts=4 minilm_steps=2300 spoilt=10000 part_size=100000 marker=../round-4/bilstm sure_tenths=6 ;;
    *) echo "round $round has no schedule" >&2 && exit 2 ;;
esac
for stage in ${3:-data bilstm minilm ensemble} "${@:4}"; do "$stage"; done
