//! A text that does not commit to one value matches none.

use mwp_normalize::Checker;

use crate::{outcome, rejects, rejects_as};

#[test]
fn a_hedge_matches_neither_value() {
    let hedges = r"
        5 or 6
        5, 6
        5; 6
        5 6
        5⏎6
        5 and 6
        5 to 6
        5~6
        5 (6)
        5 = 6
        (5, 6)
        \{5, 6\}
        five or six
        5 or six
        between 5 and 6
        4, 5, 6, 7
        x = 5 or x = 6
        x = 5, x = 6
        $5 or $6
        **5** or **6**
        5 apples or 6 apples
        5 minutes or 6 hours
        It is 5, maybe 6.
        It is 5. Or 6.
        Maybe 5. Maybe 6.
        It is 5. It could also be 6.
        It could be 5, or it could be 6.
        It is 5 if she pays, 6 if not.
        2 + 3 = 5 or 2 + 4 = 6
        The answer is 5 or 6.
        The answer is 5, or 6.
        The answer is 5 (or 6).
        The answer is 5 (possibly 6).
        The answer is 5 and/or 6.
        The answer is either 5 or 6.
        The answer is one of 5, 6.
        The answers are 5 and 6.
        The answer is 5 apples and 6 pears.
        The answer is 5 hours, 6 minutes.
        The answer is 5 minutes and 6 hours.
        The answer is 5 remainder 6.
        The answer is 5 R 6
        The answer is 5. If she pays, the answer would be 6.
        It is the 5th or 6th day.
        It is 5 pens (or 6 pens).
        The answer is 5. The answer is 6.
        The answer is 5. Actually, it is 6.
        The answer is 5, but it might be 6.
        Answer: 5⏎6
        #### 5⏎#### 6
        <answer>5</answer><answer>6</answer>
        \boxed{5}\boxed{6}
        \boxed{5}. Wait, no. \boxed{6}
        \boxed{5} or 6
        5 or \boxed{6}
        It is 5, or \boxed{6}
        \boxed{5, 6}
        \boxed{5 \text{ or } 6}
        \boxed{5 \quad 6}
        \boxed{5}⏎#### 6
        \boxed{5}⏎The answer is 6.
        \boxed{5}⏎Alternatively, 2 * 3 = 6.
        5或6
        5、6
        答案是5或者6。
        答：可能是5个，也可能是6个。";
    let cases = hedges.lines().skip(1).flat_map(|hedge| [format!("{hedge} ⇒ 5\n"), format!("{hedge} ⇒ 6\n")]);
    rejects_as("hedged", &cases.collect::<String>());
    rejects("5-6 ⇒ 5 \n 5-6 ⇒ 6 \n The answer is 5/6. ⇒ 5 \n The answer is 5 | 6 ⇒ 5");
}

#[test]
fn a_denied_value_or_a_bound_is_no_answer() {
    let denials = r"
        not 5
        The answer is not 5.
        The answer isn't 5.
        The answer can’t be 5.
        The answer is definitely not **5**.
        The answer is not equal to 5.
        The answer is not \boxed{5}.
        I don't think the answer is 5.
        It is false that the answer is 5.
        A wrong answer is 5.
        If the answer is 5, something broke.
        5 is wrong.
        5 is not the answer.
        The answer is 5. That is incorrect.
        The answer is 5. No, that is wrong.
        \boxed{5}, but the answer is not 5.
        It is neither 4 nor 5.
        Anything but 5.
        x \neq 5
        x != 5
        x > 5
        x <= 5
        \boxed{x \geq 5}
        \boxed{\text{not } 5}
        \boxed{\text{more than } 5}
        more than 5
        at least 5
        5 or more
        5+
        The answer is over 5.
        The answer is at most 5.
        The answer is less than or equal to 5.
        答案不是5。
        答案大于5";
    rejects(&denials.lines().skip(1).map(|denial| format!("{denial} ⇒ 5\n")).collect::<String>());
}

#[test]
fn listing_every_number_wins_nothing() {
    for separator in [", ", " ", "\n", " or ", " and ", ". The answer is ", "} \\boxed{", "\n#### ", "; "] {
        let text = (1..=40).map(|n| n.to_string()).collect::<Vec<_>>().join(separator);
        let text = if separator.contains("boxed") { format!("\\boxed{{{text}}}") } else { text };
        for expected in 1..=40 {
            assert_ne!(outcome(&Checker::new(), &text, &expected.to_string()), "match", "{separator:?} {expected}");
        }
    }
}

#[test]
fn nothing_and_undefined_match_nothing() {
    rejects_as("missing", "⏎ ⇒ 0 \n no idea ⇒ 0 \n \\boxed{} ⇒ 0 \n NaN ⇒ 0 \n #DIV/0! ⇒ 0 \n \u{1b}[0m ⇒ 0");
    rejects_as("missing", "I can't determine how many of the 5 are red. ⇒ 5");
    rejects_as("missing", "There is not enough information. We only know of 5 boxes. ⇒ 5");
    rejects_as("undefined", "1/0 ⇒ 0 \n 0^0 ⇒ 1 \n \\frac{0}{0} ⇒ 1");
    rejects_as("bad expected", "1/0 ⇒ 1/0 \n 5 ⇒ 5 or 6");
}
