//! Each setting changes what it says, and no more.

use mwp_normalize::Checker;

use crate::check_all;

#[track_caller]
fn check(checker: &Checker, accepted: &str, rejected: &str) {
    check_all(checker, accepted, |outcome| outcome == "match");
    check_all(checker, rejected, |outcome| outcome != "match" && outcome != "bad expected");
}

#[test]
fn tolerances_include_their_edge() {
    let absolute = Checker::new().tolerance("0.01".parse().unwrap());
    check(&absolute, "3.01 ⇒ 3 \n 2.99 ⇒ 3 \n 0.01 ⇒ 0", "3.011 ⇒ 3 \n 3 or 3.001 ⇒ 3");
    let relative = Checker::new().relative_tolerance("0.01".parse().unwrap());
    check(&relative, "-1010 ⇒ -1000 \n 990 ⇒ 1000", "1011 ⇒ 1000 \n 0.001 ⇒ 0");
}

#[test]
fn places_allow_shorter_roundings() {
    check(&Checker::new().places(2), "0.33 ⇒ 1/3 \n 0.13 ⇒ 1/8 \n 1/8 ⇒ 0.13", "0.3 ⇒ 1/3 \n 0.12 ⇒ 1/8");
    check(&Checker::new().places(0), "4 ⇒ 3.5 \n -4 ⇒ -3.5", "3 ⇒ 3.5");
}

#[test]
fn percent_signs_and_units_can_be_ignored() {
    check(&Checker::new().ignore_percent(true), "45% ⇒ 45 \n 45 ⇒ 45% \n 45% ⇒ 0.45", "0.45 ⇒ 45 \n 45% ⇒ 4500%");
    check(&Checker::new().ignore_units(true), "5 km ⇒ 5 m \n 5 km ⇒ 5000 m", "5 km ⇒ 50 m");
}

#[test]
fn a_mark_can_be_required_of_the_given_answer() {
    check(&Checker::new().marked_only(true), "\\boxed{5} ⇒ 5 \n #### 5 ⇒ 5 \n Answer: 5 ⇒ 5", "5 ⇒ 5 \n 2 + 3 = 5 ⇒ 5");
}
