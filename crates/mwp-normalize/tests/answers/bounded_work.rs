//! No input panics, overflows the stack or takes more than its share of work.

use crate::invariants::check_text;
use mwp_normalize::Checker;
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
        cases: 10_000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_text_gets_a_printable_verdict(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..14)) {
        check_text(&pieces.concat());
    }

    #[test]
    fn so_does_any_latex(pieces in prop::collection::vec(prop::sample::select(LATEX.split('¦').collect::<Vec<_>>()), 0..10)) {
        check_text(&pieces.concat());
    }
}

const LATEX: &str = r"0¦1¦2¦12¦.5¦x¦y¦i¦e¦m¦B¦ ¦+¦-¦/¦^¦_¦!¦%¦:¦,¦;¦=¦<¦|¦(¦)¦[¦]¦{¦}¦{2}¦(1,2)¦\{¦\}¦$¦\$¦°¦²¦½¦&¦\\¦\frac¦\sqrt¦\binom¦\over¦\pi¦\pm¦\infty¦\cup¦\setminus¦\le¦\ne¦\in¦\approx¦\sin¦\log¦\pmod¦\text{¦ or ¦ and ¦cm¦ R ¦pm¦\begin{pmatrix}¦\end{pmatrix}¦\left¦\dots¦余¦点";

#[test]
fn latex_that_nests_or_swells_ends_in_a_verdict() {
    let nested = |open: &str, close: &str| {
        let depth = 1900 / (open.len() + close.len());
        format!("{}x{}", open.repeat(depth), close.repeat(depth))
    };
    let nests = [
        ("(", ")"),
        ("(1,", ")"),
        (r"\{", r"\}"),
        (r"\sqrt{1+", "}"),
        (r"\sin", ""),
        ("x^", ""),
        ("(", ")!"),
        ("(", "+y)^2"),
        ("y=(", ")"),
    ];
    let swells =
        [r"(a+b+c+d)^{999}", r"3000!^{x}\pm3001!\pm\sqrt{2999!}", r"\binom{x+y+z}{3000}", r"(\sqrt{x+1})^{10^{99}}"];
    for answer in nests.map(|(open, close)| nested(open, close)).into_iter().chain(swells.map(String::from)) {
        let boxes = format!("\\boxed{{{answer}}} ").repeat(200);
        assert!(!Checker::new().check(&boxes, "7").unwrap().is_match());
        assert!(Checker::new().check(&format!("\\boxed{{{answer}}}"), &answer).unwrap().is_match(), "{answer}");
    }
}

#[test]
fn a_wide_sign_is_never_cut_as_if_it_were_one_byte() {
    for wide in '！'..='～' {
        for frame in ["@t", "x@1", "5@", "5 @5", "horse @７", "@@", "\\frac@1", "5@=", "x^@", "5 m@2"] {
            check_text(&frame.replace('@', &wide.to_string()));
        }
    }
}
