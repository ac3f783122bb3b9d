"""ONNX Runtime's side of compare.py: for each line, a JSON list of texts, prints the seconds that MiniLM takes."""

import json
import sys
import time

# The tokenizer's import brings PyTorch, whose libraries must load before ONNX Runtime's.
from transformers import AutoTokenizer  # isort: skip
import onnxruntime
from huggingface_hub import hf_hub_download

REPOSITORY = "Xenova/all-MiniLM-L6-v2"


def main() -> None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(REPOSITORY, "onnx/model_quantized.onnx"), options)
    tokenizer = AutoTokenizer.from_pretrained(REPOSITORY)
    print(onnxruntime.__version__, flush=True)
    for line in sys.stdin:
        inputs = [dict(tokenizer(text, return_tensors="np", return_token_type_ids=True)) for text in json.loads(line)]
        start = time.perf_counter()
        for feed in inputs:
            session.run(None, feed)
        print(time.perf_counter() - start, flush=True)


if __name__ == "__main__":
    main()
