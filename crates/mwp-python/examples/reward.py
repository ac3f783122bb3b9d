"""A reward function for a language model's answers to problems in the style of GSM8K.

`reward` takes a batch of completions and the dataset's `answer` column, and returns 1.0 or 0.0 for each.
"""

from collections.abc import Mapping, Sequence

from mwp_normalize import Checker

Chat = Sequence[Mapping[str, str]]

# GSM8K writes 25% as 25. Requiring a mark teaches the model to say which number it means.
CHECKER = Checker(ignore_percent=True, marked_only=True)


def reward(completions: Sequence[str | Chat], answer: Sequence[str], **_other_columns: object) -> list[float]:
    """Each `answer` may be a number, or a whole solution that ends in `#### 48`."""
    replies = [reply if isinstance(reply, str) else reply[-1]["content"] for reply in completions]
    return [float(verdict) for verdict in CHECKER.check_many(replies, answer)]


def main() -> None:
    solution = "The boxes hold 12 * 4 = <<12*4=48>>48 pens.\n#### 48"
    replies = [
        r"Each box has 12, so there are $\boxed{48}$ pens in the 4 boxes.",
        "<think>12 + 4? No, times.</think> **Answer:** forty-eight pens",
        "The answer is 16.",
        r"It is \boxed{16}, or perhaps \boxed{48}.",
        r"\boxed{9^{9^{9^9}}}",
        "12, 4, 16, 48",
    ]
    for reply, score in zip(replies, reward(replies, [solution] * len(replies)), strict=True):
        print(score, CHECKER.check(reply, solution))


if __name__ == "__main__":
    main()
