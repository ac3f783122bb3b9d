"""Writes a BERT's folder, with the token ids and outputs that Hugging Face's implementation gives for a few texts.

It needs `pip install torch transformers`. Without --pretrained the model is tiny and random, as in tests/tiny-bert.

Example:
    python3 crates/mwp-deductive/tests/bert_reference.py /tmp/minilm --pretrained sentence-transformers/all-MiniLM-L6-v2
    MWP_BERT=/tmp/minilm cargo test --release --workspace hugging_face -- --nocapture
"""

import argparse
import json
import string
from pathlib import Path

import torch
from transformers import BertConfig, BertModel, BertTokenizer

# The solver shows the encoder every number but 1 as 8, so only these two can be compared.
TEXTS = [
    "Mia's Café sells 8 muffins; they're unbelievably cheap!",
    "Zoë cut 1 well-made rope (8 米 long) in 8 pieces. How many are left?",
    "8 ☃",
]
SPECIAL = ["[PAD]", "[unused0]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
WORDS = ["are", "cafe", "cheap", "how", "in", "left", "long", "many", "piece", "sell", "un", "##ab", "##ably", "米"]


def tiny() -> tuple[BertModel, list[str]]:
    letters = string.ascii_lowercase + string.digits
    pieces = [*SPECIAL, *string.punctuation, *letters, *(f"##{letter}" for letter in letters), *WORDS]
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=24,
        num_hidden_layers=2,
        num_attention_heads=3,
        intermediate_size=32,
        max_position_embeddings=64,
        layer_norm_eps=1e-3,
    )
    model = BertModel(config)
    # Biases of zero, gains of one and small weights would hide a weight in the wrong place or an approximate GELU.
    torch.manual_seed(1)
    for name, weight in model.named_parameters():
        torch.nn.init.normal_(weight, mean=float("LayerNorm.weight" in name), std=0.25)
    return model, pieces


def pretrained(name: str) -> tuple[BertModel, list[str]]:
    ids = BertTokenizer.from_pretrained(name).get_vocab()
    return BertModel.from_pretrained(name), sorted(ids, key=ids.get)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where to write")
    parser.add_argument("--pretrained", metavar="MODEL", help="the hub id or folder of an uncased BERT")
    args = parser.parse_args()

    model, pieces = pretrained(args.pretrained) if args.pretrained else tiny()
    model.eval().save_pretrained(args.folder)
    (args.folder / "vocab.txt").write_text("".join(f"{piece}\n" for piece in pieces), encoding="utf-8")
    tokenizer = BertTokenizer.from_pretrained(args.folder)
    with (args.folder / "reference.jsonl").open("w", encoding="utf-8") as reference:
        for text in TEXTS:
            ids = tokenizer(text).input_ids
            states = model(torch.tensor([ids])).last_hidden_state.flatten().tolist()
            line = {"text": text, "ids": ids, "states": [round(value, 7) for value in states]}
            print(json.dumps(line, ensure_ascii=False, separators=(",", ":")), file=reference)


if __name__ == "__main__":
    main()
