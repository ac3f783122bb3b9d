//! The worked examples of Math-EN (Wang et al., 2018) and T-RNN (Wang et al., 2019).

use mwp_normalize::{Expr, Notation, Op, Rules};

use crate::{expr, numbers, postfix};

#[track_caller]
fn check(rules: &str, text: &str, expected: &str) {
    assert_eq!(expr(text).normalize(rules.parse().unwrap()).unwrap().to_string(), expected, "{rules} on {text}");
}

fn target(rules: Rules, text: &str) -> String {
    expr(text).normalize(rules).unwrap().to_string_in(rules.notation())
}

#[test]
fn math_en_takes_the_shorter_template() {
    check("math-en", "n1 + n2 + n3 + n3 − n3", "n1 + n2 + n3");
}

#[test]
fn both_order_quantities_as_in_the_text() {
    for rules in ["math-en", "t-rnn"] {
        for text in ["n1+n2+n3", "n1+n3+n2", "n2+n1+n3", "n2+n3+n1", "n3+n1+n2", "n3+n2+n1"] {
            check(rules, text, "n1 + n2 + n3");
        }
    }
}

#[test]
fn both_merge_bracket_duplicates() {
    for rules in [Rules::MATH_EN, Rules::T_RNN] {
        assert_eq!(target(rules, "n1 + (n3 − n2)"), target(rules, "n1 + n3 − n2"));
    }
    check("eb", "n1 + (n3 − n2)", "n1 + n3 - n2");
}

#[test]
fn math_en_table_1_and_figure_1() {
    let (template, quantities) = (expr("x = n1+n3+n2−n4"), numbers(&[5, 3, 4, 2]));
    assert_eq!(template.substitute(&quantities), expr("x = 5+4+3−2"));
    assert_eq!(template.evaluate(&quantities), Ok(10.into()));
    assert_eq!(target(Rules::MATH_EN, "x = n1+n3+n2−n4"), "n1 n2 + n3 + n4 -");
}

#[test]
fn math_en_table_4() {
    for (template, quantities, answer) in [
        ("n1 n2 / n3 −", [690, 15, 20], 26),
        ("n1 n2 ∗ n3 ∗ n2 n3 + /", [500, 3, 2], 600),
        ("n1 n3 ∗ n2 n3 ∗ −", [2, 7, 10], -50),
    ] {
        let template = postfix(template).normalize(Rules::MATH_EN).unwrap();
        assert_eq!(template.evaluate(&numbers(&quantities)), Ok(answer.into()));
    }
    assert!(Expr::parse("n2 n1 n3 n3 +", Notation::Postfix).is_err());
}

#[test]
fn t_rnn_figure_1() {
    let (template, quantities) = (expr("(n1 - n3) / n2").normalize(Rules::T_RNN).unwrap(), numbers(&[19, 6, 10]));
    assert_eq!(template.substitute(&quantities), expr("(19 - 10) / 6 = x"));
    assert_eq!(template.evaluate(&quantities).unwrap().to_decimal().unwrap(), "1.5");
    assert_eq!(template.to_string_in(Notation::Postfix), "n1 n3 - n2 /");
    assert_eq!(template.skeleton().to_string(), "n1 n3 <op> n2 <op>");
    assert_eq!(template.skeleton().fill(&[Op::Sub, Op::Div]), Some(template));
}

#[test]
fn t_rnn_hides_operators() {
    for text in ["n1 + n2", "n1 - n2", "n1 × n2", "n1 ÷ n2"] {
        assert_eq!(Ok(expr(text).skeleton()), "n1 n2 <op>".parse());
    }
    assert_eq!(expr("n1 + n2").skeleton().fill(&[]), None);
    assert_eq!(expr("n1 + n2").skeleton().fill(&[Op::Add, Op::Add]), None);
}

#[test]
fn t_rnn_figure_3() {
    check("t-rnn", "x = n3 - (n2 + n1)", "n3 - (n1 + n2)");
    assert_eq!(target(Rules::T_RNN, "x = n3 - (n2 + n1)"), "n3 n1 n2 + -");
}

#[test]
fn t_rnn_keeps_apart_what_its_paper_says_it_does() {
    check("t-rnn", "x = n1 - n2 - n3", "n1 - n2 - n3");
    check("t-rnn", "n1 - (n2 + n3)", "n1 - (n2 + n3)");
    check("canonical", "n1 - (n2 + n3)", "n1 - n2 - n3");
    assert_eq!(expr("x=10-5-2").key(), expr("x=10-(5+2)").key());
}

#[test]
fn t_rnn_table_6() {
    let templates = "n1 n2 *, n1 n2 /, n2 n1 /, n1 n2 * n3 *, n1 n2 * n3 /, n1 1 n2 + /, n1 n2 + n3 *, n1 1 n2 - *, \
        n1 1 n2 - /";
    for template in templates.split(", ").map(postfix) {
        assert_eq!(template.normalize(Rules::T_RNN).as_ref(), Ok(&template));
    }
    // The table's ninth template is not in the order of the text, which the paper's rule asks for.
    assert_eq!(target(Rules::T_RNN, "n2 * (1 - n1)"), "1 n1 - n2 *");
}

#[test]
fn each_switch_does_its_own_work_only() {
    let text = "n3 + (n2 + n1) + n4 - n4";
    check("none", text, text);
    check("se", text, "n3 + (n2 + n1)");
    check("oe", "n1 + (n3 + n2) + n4 - n4", "n1 + (n2 + n3) + n4 - n4");
    check("eb", text, "n3 + n2 + n1 + n4 - n4");
    check("se", "n1 * (n2 + n3 - n3) / n2", "n1");
    check("se", "n1 - n1", "0");
    check("se", "n1 / (n1 * n2)", "1 / n2");
    check("se", "n1 * 0 / 0", "n1 * 0 / 0");
    check("eb", "n1 * (n2 / n3) / (n4 * n5)", "n1 * n2 / n3 / (n4 * n5)");
}

#[test]
fn eliminating_brackets_makes_a_model_write_postfix() {
    assert_eq!(target("se,oe".parse().unwrap(), "n3 * (n2 + n1)"), "(n1 + n2) * n3");
    assert_eq!(target("eb".parse().unwrap(), "n3 * (n2 + n1)"), "n3 n2 n1 + *");
}

#[test]
fn rules_print_as_they_parse() {
    for name in ["canonical", "math-en", "t-rnn", "none", "se", "se,eb"] {
        assert_eq!(name.parse::<Rules>().unwrap().to_string(), name);
    }
    assert_eq!("EB, oe,se".parse(), Ok(Rules::MATH_EN));
    assert!("se,canonical".parse::<Rules>().is_err());
}
