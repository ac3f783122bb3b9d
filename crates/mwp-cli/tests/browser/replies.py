"""Replies to the problem `FRUIT`, as openapi.json describes them."""

import re
from typing import Any

FRUIT = "Tom, who is 7, has 9 apples and 4 pears. How many fruits has he? Are there more apples than pears?"
Json = dict[str, Any]

STEP = {"left": "9", "op": "+", "right": "4", "result": "13", "unit": "fruits", "text": "9 + 4 = 13"}
TOTAL: Json = {
    "question": "How many fruits has he?",
    "kind": "number",
    "answer": "13",
    "display": "13",
    "unit": "fruits",
    "amount": "13 fruits",
    "sentence": "He has 13 fruits.",
    "equation": "9 + 4",
    "written": "9 + 4",
    "postfix": "n2 n3 +",
    "steps": [STEP | {"explained": "9 apples + 4 pears = 13 fruits"}],
    "confidence": 0.97,
}
MORE: Json = TOTAL | {
    "question": "Are there more apples than pears?",
    "kind": "yes_no",
    "answer": "yes",
    "display": "yes",
    "unit": None,
    "amount": "yes",
    "sentence": "Yes.",
    "equation": "more(9, 4)",
    "written": "more(9, 4)",
    "postfix": "n2 n3 more()",
    "steps": [STEP | {"op": "more", "result": "1", "unit": None, "text": "9 > 4", "explained": "9 apples > 4 pears"}],
}


def solution(*parts: Json, **fields: Any) -> Json:
    joined = ("answer", "display", "equation", "postfix", "sentence")
    return {
        **{name: "; ".join(part[name] for part in parts) or None for name in joined},
        **dict.fromkeys(("id", "value", "template", "unit", "error")),
        "confidence": 0.97 if parts else None,
        "unsure": not parts,
        "language": "en",
        "quantities": [
            {"text": it[0], "value": it[0], "start": it.start(), "end": it.end(), "kind": "integer"}
            for it in re.finditer(r"\d+", FRUIT)
        ],
        "steps": [step for part in parts for step in part["steps"]],
        "parts": parts,
        "alternatives": [
            {"answer": "20", "display": "20", "equation": "7 + 9 + 4", "confidence": 0.02},
            {"answer": "36", "display": "36", "equation": "9 * 4", "confidence": 0.004},
        ][: 2 if len(parts) == 1 else 0],
        **fields,
    }


def error(code: str, message: str = "words for a programmer") -> Json:
    return {"error": {"code": code, "message": message}}
