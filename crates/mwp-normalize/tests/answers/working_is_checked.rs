use mwp_normalize::{Checker, Slip};

fn slip(text: &str) -> Option<String> {
    Slip::first(text).unwrap().map(|slip| format!("{} ⇒ {}", slip.text(), slip.value()))
}

#[test]
fn the_first_wrong_calculation_is_named() {
    for (text, expected) in [
        ("6 x 8 = 46", "6 x 8 = 46 ⇒ 48"),
        ("48 - 12 = 36\n36 / 6 = 7\n7 + 1 = 9", "36 / 6 = 7 ⇒ 6"),
        ("First 48 rolls − 12 rolls = 34 rolls.", "48 rolls − 12 rolls = 34 ⇒ 36"),
        ("$3.50 + $2 = $5.20", "$3.50 + $2 = $5.20 ⇒ 11/2"),
        ("1) 2/8 + 3/8 = 5/16", "2/8 + 3/8 = 5/16 ⇒ 5/8"),
        ("25% of 80 = 25", "25% of 80 = 25 ⇒ 20"),
        ("17 ÷ 5 = 3 r 1", "17 ÷ 5 = 3 r 1 ⇒ 17/5"),
        ("17÷5=2……7", "17÷5=2……7 ⇒ 17/5"),
        ("120－45＝85（页）", "120－45＝85 ⇒ 75"),
        ("3 + 4 = 7 + 2 = 10", "7 + 2 = 10 ⇒ 9"),
        ("(5 + 3) × 2 = 5 + 6 = 11", "(5 + 3) × 2 = 5 + 6 ⇒ 16"),
        ("10 / 3 = 3.5", "10 / 3 = 3.5 ⇒ 10/3"),
        ("0.3 × 0.2 = 0.6", "0.3 × 0.2 = 0.6 ⇒ 3/50"),
        ("six times eight equals 46", "six times eight equals 46 ⇒ 48"),
        (r"$\frac{1}{2} + \frac{1}{3} = \frac{2}{5}$", r"$\frac{1}{2} + \frac{1}{3} = \frac{2}{5}$ ⇒ 5/6"),
    ] {
        assert_eq!(slip(text).as_deref(), Some(expected));
    }
}

#[test]
fn any_right_route_is_right() {
    for text in [
        "8 + 8 + 8 = 24, and 24 × 2 = 48",
        "3 + 4 = 7 + 2 = 9 - 1 = 8",
        "17 ÷ 5 = 3 R2",
        "17÷5=3（盒）……2（个）",
        "17 / 5 = 3 with 2 left over",
        "130 ÷ 8 = 17 (rounded up)",
        "10 / 3 = 3.33",
        "2 / 3 = 0.66",
        "3/4 × 100 = 75%",
        "1 ÷ 3 = 33%",
        "2 m + 30 cm = 230 cm",
        "6 m = 600 cm",
        "$2 + 50 cents = $2.50",
        "3/5 = 24, so 1/5 = 8",
        "x + 3 = 10, 2x = 14",
        "half of 8 + 2 = 6",
        "the total - 3 = 5",
        "9:35 + 20 = 9:55",
        "48 × 21 ≈ 1000",
        "He has 3 pens 4 + 5 = 9",
        "5 bags × 3 red apples = 15 apples",
        "1 1/2 + 2 = 3 1/2",
        "1,200 + 300 = 1,500",
    ] {
        assert_eq!(slip(text), None, "{text}");
    }
}

#[test]
fn a_slip_fails_a_right_answer_only_where_the_working_is_checked() {
    let text = "6 x 8 = 46\n46 + 4 = 52";
    assert!(Checker::new().check(text, "52").unwrap().is_match());
    let verdict = Checker::new().work(true).check(text, "52").unwrap();
    assert_eq!(verdict.to_string(), "no match: `6 x 8 = 46` is wrong: it comes to 48");
    assert!(Slip::first(&"1 + 1 = 2\n".repeat(2_001)).is_err());
}
