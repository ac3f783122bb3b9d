use mwp_data::{Row, answers_match};
use mwp_normalize::{Expr, Rational};
use serde_json::json;

use crate::{answers as answers_in, case, rows, try_rows};

fn labelled(field: &str, written: &str) -> Row {
    rows("a.jsonl", json!({"text": "Work it out.", field: written}).to_string()).remove(0)
}

fn answer(row: &Row) -> Option<String> {
    row.problem().unwrap().answer().map(Rational::to_string)
}

#[test]
fn answers() {
    for (written, value) in [
        ("39.76", "994/25"),
        ("12.5%", "1/8"),
        ("((1)/(2))", "1/2"),
        ("1((1)/(2))", "3/2"),
        ("1(5/6)", "11/6"),
        ("2 1/4", "9/4"),
        ("-$1,250.50", "-2501/2"),
        ("1 250 000", "1250000"),
        ("1.250,5", "2501/2"),
        ("1e-05", "1/100000"),
        ("9 ( apples)", "9"),
        ("12 cm²", "12"),
        ("９个", "9"),
        ("(3/4)米", "3/4"),
        ("x = 5", "5"),
        ("'−3/2", "-3/2"),
        ("7.", "7"),
        ("seven apples", "7"),
        ("$5 million", "5000000"),
        ("3 and a half", "7/2"),
        ("3个半", "7/2"),
        ("3又1/2", "7/2"),
        ("50 percent", "1/2"),
        ("28万元", "28"),
        ("12 (3x4)", "12"),
        ("12（3×4）", "12"),
        ("4 (8/2)", "4"),
        ("3 (1/4)", "13/4"),
        ("3 tenths", "3/10"),
        (r"So $15+8=\boxed{23}$ marbles.", "23"),
        (r"\boxed{-\dfrac{3}{4}}, that is, \boxed{-\frac34}", "-3/4"),
        (r"\boxed{2\frac{1}{2}\text{ cm}^2}", "5/2"),
        (r"\boxed{\$1,\!250.50}", "2501/2"),
        (r"\boxed{25\%}", "1/4"),
    ] {
        assert_eq!(answer(&labelled("answer", written)).as_deref(), Some(value), "{written}");
    }
}

#[test]
fn answers_that_are_not_one_number() {
    for (written, cause) in [
        ("2-Jan", "date"),
        ("1月2日", "date"),
        ("2024-01-02", "date"),
        ("1/2/2024 0:00", "date"),
        ("1/2/24", "date"),
        ("(5)", "brackets"),
        ("5 or 6", "not a number"),
        ("3 h 20 min", "not a number"),
        ("1.5k", "not a number"),
        ("250 pens. How many are left?", "not a number"),
        ("NaN", "not a number"),
        ("####", "not a number"),
        ("1/0", "zero"),
        ("2π", "rational"),
        ("3-5", "range"),
        ("3 - 5 apples", "range"),
        ("12 (3x5)", "bracket"),
        ("7 tens", "7 or 70"),
        ("seven hundreds", "7 or 700"),
        ("7个十", "7 or 70"),
        ("5 squared", "not a number"),
        (r"\boxed{4 + 3m}", "no plain number"),
        (r"\boxed{2\sqrt3}", "no plain number"),
        (r"\boxed{}", "not a number"),
        (r"\boxed{3} or \boxed{4}", "different answers"),
    ] {
        let row = labelled("answer", written);
        assert!(answer(&row).is_none() && row.faults()[0].message().contains(cause), "{row:?}");
    }
}

#[test]
fn a_comma_is_settled_by_the_file_the_equation_or_the_user() {
    let first = |text: &str| answer(&rows("a.csv", text)[0]);
    assert_eq!(first("text,answer\nA,\"1,250\"").unwrap(), "1250");
    assert_eq!(first("text;answer\nA;1,250\nB;2,5").unwrap(), "5/4");
    assert_eq!(first("text;answer\nA;1.250\nB;2,5").unwrap(), "1250");
    assert_eq!(first("text;answer\nA;1,250\nB;2.5").unwrap(), "1250");
    assert_eq!(first("text;equation;answer\nA;5/4;1,250").unwrap(), "5/4");
    let open = "text;answer\nA;1,250";
    assert!(rows("a.csv", open)[0].faults()[0].message().contains("--decimal"));
    assert_eq!(answer(&try_rows("a.csv", open, |o| o.decimal_comma = Some(true)).unwrap()[0]).unwrap(), "5/4");
}

#[test]
fn the_equation_tells_a_unit_from_a_factor() {
    let table = "text,equation,answer\nA,24/12,2 dozen\nB,20+4,2 dozen\nC,,2 dozen\nD,300*100,3万\nE,1+2,3万\nF,7*10,7 tens\nG,70/10,7 tens";
    let answers: Vec<_> = rows("a.csv", table).iter().filter_map(answer).collect();
    assert_eq!(answers, ["2", "24", "24", "30000", "3", "70", "7"]);
}

#[test]
fn equations() {
    for (written, meant) in [
        ("x=[8-2]*3", "(8-2)*3"),
        ("56*9=X", "56*9"),
        ("7+2=9", "7+2"),
        ("7+2=10", "7+2"),
        ("x=7+2=9", "7+2"),
        ("8÷2=4（个）", "8/2"),
        ("=3*4", "3*4"),
        ("3×4=", "3*4"),
        ("X-6=52", "52+6"),
        ("(1/3):(1/2)", "(1/3)/(1/2)"),
    ] {
        let row = labelled("equation", written);
        assert_eq!(row.problem().unwrap().equation(), Some(&meant.parse::<Expr>().unwrap()), "{written}");
    }
    let solved = labelled("equation", "12=3x");
    assert_eq!(solved.problem().unwrap().equation().unwrap().evaluate(&[]), Ok(4.into()));
}

#[test]
fn equations_without_one_value() {
    for written in ["x=3=4", "17/5=3 r2", "17÷5=3……2", "n1+n2", "(1/6)0", "80千米", "3:30-1:15"] {
        let row = labelled("equation", written);
        assert!(row.problem().unwrap().equation().is_none() && row.faults().len() == 1, "{row:?}");
    }
}

#[test]
fn an_equation_that_became_a_date_is_reported_unless_the_answer_shows_it_to_be_none() {
    for row in rows("a.csv", case("equations-as-dates.csv")) {
        let problem = row.problem().unwrap();
        assert!(problem.equation().is_none() && problem.answer().is_some(), "{row:?}");
        assert!(row.faults()[0].message().contains("date"), "{row:?}");
    }
    let sums = rows("a.csv", "text,equation,answer\nA,2000-12-5,1983\nB,60/5/12,\nC,24/2/12,1");
    assert!(sums.iter().all(|row| row.problem().unwrap().equation().is_some()), "{sums:?}");
}

#[test]
fn the_cases_are_read_as_meant_or_reported() {
    let odd = answers_in("odd-labels.csv");
    assert!(odd[0] == "12" && odd[1].contains("7 or 70") && odd[2].contains("range"), "{odd:?}");
    assert_eq!(answers_in("boxed-solution.jsonl"), ["23"]);
    let cells = answers_in("formulas.xlsx");
    assert!(cells[..3] == ["23", "1/4", "5/3"] && cells[3].contains("date") && cells[4] == "8", "{cells:?}");
    let rows = rows("a.xlsx", case("formulas.xlsx"));
    assert!(rows[1].problem().unwrap().has_percent_answer() && rows[4].problem().unwrap().equation().is_none());
}

#[test]
fn answers_match_within_a_ten_thousandth_at_any_size() {
    let matches = |a: &str, b: &str| answers_match(&a.parse().unwrap(), &b.parse().unwrap());
    assert!(matches("1.0001", "1") && matches("-1", "-1.0001"));
    assert!(!matches("1.00011", "1") && !matches("100000000000000000001", "100000000000000000000"));
}
