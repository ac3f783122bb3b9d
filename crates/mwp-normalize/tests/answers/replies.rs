//! The habits of language models and of their harnesses.

use mwp_normalize::Checker;

use crate::{accepts, outcome, rejects, rejects_as};

#[test]
fn a_thought_earns_nothing() {
    for (open, close) in [
        ("<think>", "</think>"),
        ("<seed:think>", "</seed:think>"),
        ("<|begin_of_thought|>", "<|end_of_thought|>"),
        ("<|START_THINKING|>", "<|END_THINKING|>"),
        ("[THINK]", "[/THINK]"),
        ("◁think▷", "◁/think▷"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
        ("analysis", "assistantfinal"),
    ] {
        rejects_as("missing", &format!("{open}Maybe \\boxed{{12}} ⇒ 12"));
        accepts(&format!("{open}Maybe \\boxed{{12}}.{close}\\boxed{{15}} ⇒ 15 \n \\boxed{{12}}{close}15 ⇒ 15"));
    }
}

#[test]
fn the_working_around_a_box_is_no_rival() {
    accepts(
        r"
        So $3x = 12$, or $x = \boxed{4}$. ⇒ 4
        $\log_2 64 = \boxed{6}$ ⇒ 6
        There are $6!=\boxed{720}$ ways. ⇒ 720
        $\frac{3}{7} \approx \boxed{0.43}$ ⇒ 0.43
        So $1 \le x \le 4$, or $x \in \boxed{[1, 4]}$. ⇒ [1,4]
        It leaves \boxed{1} when divided by 5. ⇒ 1
        3 + \boxed{5} = 8 ⇒ 5
        \boxed{2}. We didn't actually need the 4. ⇒ 2
        ",
    );
    rejects(r"\boxed{5} + 1 ⇒ 5");
}

#[test]
fn a_bare_number_is_a_percentage_only_where_the_reply_says_so() {
    accepts("The percent that is grey is \\boxed{25}. ⇒ 25% \n 1/4 = 25\\%.⏎So it is \\boxed{25}. ⇒ 25\\%");
    rejects_as("percent", "\\boxed{25} ⇒ 25% \n 125% of 20 is \\boxed{25} ⇒ 25%");
}

#[test]
fn a_harness_may_mark_stop_and_accept_several() {
    accepts("She has 9 * 2 = 18 and 4 more later.⏎A: 18 ⇒ 18 \n A: 5 pens⏎B: 6 pens⏎5 + 6 = 11 ⇒ 11");
    let runs_on = "The answer is 18.\n\nQuestion: And then?\nThe answer is 7.";
    assert_eq!(outcome(&Checker::new(), runs_on, "18"), "hedged");
    assert_eq!(outcome(&Checker::new().stop("Q:").stop("Question:"), runs_on, "18"), "match");

    let any = |given| Checker::new().check_any(given, &["1/2", "two", "B"]).map(|(at, it)| (at, it.is_match()));
    assert_eq!([any("2"), any("The answer is B."), any("3")], [Ok((1, true)), Ok((2, true)), Ok((0, false))]);
    assert!(Checker::new().check_any("2", &[""; 0]).is_err());
}
