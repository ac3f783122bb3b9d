//! No input panics, overflows the stack or takes more than its share of work.

use mwp_normalize::{Answer, Checker};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::outcome;

const MANY: usize = 100_000;

#[test]
fn huge_answers_are_refused() {
    for given in [
        format!("{}1{}", "(".repeat(MANY), ")".repeat(MANY)),
        format!("{}1{}", r"\frac{1}{".repeat(MANY), "}".repeat(MANY)),
        format!("{}1", "1+".repeat(MANY)),
        "9^9^9^9".to_owned(),
        "1e999999999999999999999".to_owned(),
        "7".repeat(1_000_000),
        " ".repeat(5 << 20),
        r"\boxed{1} ".repeat(MANY),
        "the answer is 1 or ".repeat(MANY),
        "1, ".repeat(MANY),
        (0..MANY).map(|n| format!(r"\boxed{{7^9000/3^9000+{n}-{n}}}")).collect(),
    ] {
        assert_eq!(outcome(&Checker::new(), &given, "1"), "too_large", "{}", &given[..given.len().min(40)]);
    }
}

#[test]
fn a_long_solution_is_still_read() {
    let steps: String = (0..MANY).map(|n| format!("Then {n} + 1 = {}.\n", n + 1)).collect();
    assert_eq!(outcome(&Checker::new(), &steps, "100000"), "match");
    assert_eq!(outcome(&Checker::new(), &format!(r"9^9^9^9 is huge. {steps} \boxed{{7}}"), "7"), "match");
    assert_eq!(outcome(&Checker::new(), &r"So \boxed{7}. ".repeat(1000), "7"), "match");
}

const PIECES: &[&str] = &[
    "1",
    "0",
    "25",
    "1,200",
    ".",
    ",",
    " ",
    "\n",
    "(",
    ")",
    "{",
    "}",
    "[",
    "-",
    "+",
    "*",
    "**",
    "/",
    "^",
    "=",
    "≈",
    "%",
    "$",
    "\\",
    "\\frac",
    "\\sqrt",
    "\\boxed{",
    "\\boxed",
    "\\text{",
    "\\overline{",
    "\\pi",
    "####",
    "<",
    ">",
    "<<",
    ":",
    "<answer>",
    "answer is ",
    "Answer:",
    " or ",
    " and ",
    "not ",
    "so ",
    "because ",
    "wait ",
    "x",
    "e",
    "m",
    "cm",
    "_",
    "²",
    "½",
    "one ",
    "a half",
    " million",
    " dozen",
    " out of ",
    " in ",
    " below zero",
    "...",
    "th",
    " h ",
    "1 min",
    "p.m",
    "- ",
    "Note:",
    "万",
    "十",
    "一",
    "分之",
    "答",
    "５",
    "é",
    "İ",
    "'",
    "’",
    "!",
    "?",
    "|",
    "\u{1b}",
];

/// A scan that restarts at each repeat would need minutes for this, and a linear one needs seconds.
#[test]
fn any_piece_may_repeat_without_end() {
    for piece in PIECES.iter().chain(&["1 = ", "1 cm + ", "1 so ", "answer: 1 m + ", "1,11", "1:", "not 1 ", "cm}"]) {
        let verdict = Checker::new().check(&format!("Answer: 1 {}", piece.repeat(MANY / 4)), "-7").unwrap();

        assert!(!verdict.is_match(), "{piece}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_text_gets_a_printable_verdict(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..14)) {
        let text = pieces.concat();
        let verdict = Checker::new().check(&text, "1").unwrap();
        prop_assert!(!verdict.to_string().contains(char::is_control));
        if let Ok(answer) = Answer::find(&text) {
            prop_assert_eq!(&text[answer.span()], answer.text());
            prop_assert!(answer.value().is_none() || Checker::new().check(&text, &text).unwrap().is_match());
        }
    }
}
