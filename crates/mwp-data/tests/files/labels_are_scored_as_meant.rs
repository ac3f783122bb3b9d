use mwp_data::Scoring;
use serde_json::json;

use crate::problems;

const PERCENT: &str = "What percent are girls?";
const SHARE: &str = "女生占百分之几？";

#[test]
fn an_answer_meets_a_label_that_is_its_rounding_or_its_percentage_and_no_other() {
    for (text, equation, label, right, wrong) in [
        ("Share it.", "", "3.33", "10/3 3.33", "3.3 3.333 3.32 17/5"),
        ("Share it.", "", "33.3", "100/3", "33 100/7"),
        ("Share it.", "", "0.666", "2/3", "0.667"),
        ("Share it.", "", "-0.67", "-2/3", "2/3"),
        ("Share it.", "", "3", "3", "10/3 3.00001"),
        ("Share it.", "", "0.3", "3/10", "1/3"),
        ("Share it.", "", "12.5", "25/2", "187/15"),
        ("Share it.", "", "0.00001", "0.00001", "0.00008 0 1/90000"),
        ("Share it.", "", "8.999999999999998", "9", "8.9999"),
        ("Share it.", "", "1000000", "1000000", "1000001"),
        ("Share it.", "1/4", "0.25", "1/4", "37/150"),
        ("Share it.", "24.69/2", "12.35", "12.345 12.35", "12.346"),
        ("Share it.", "1/4", "", "1/4", "37/150"),
        (PERCENT, "", "25%", "25 1/4", "2500 2.5"),
        (PERCENT, "", "16.7%", "50/3 1/6", "17"),
        (PERCENT, "", "25", "25", "1/4 2500"),
        (PERCENT, "", "0.5", "1/2", "50"),
        (SHARE, "", "25%", "1/4", "25"),
        ("及格率是多少？", "", "96%", "0.96", "96"),
        ("女生占（ ）%", "", "25%", "25", "2500"),
        (SHARE, "", "25", "1/4 25", "2500"),
    ] {
        let read = problems("a.jsonl", json!({"text": text, "equation": equation, "answer": label}).to_string());
        // The meaning survives conversion.
        let converted = problems("a.jsonl", read[0].to_json_line());
        assert_eq!(converted, read);
        let accepts = |answer: &str| Scoring::AsMeant.accepts(&answer.parse().unwrap(), &read[0]);
        assert_eq!(right.split(' ').find(|it| !accepts(it)), None, "refused for {label}");
        assert_eq!(wrong.split(' ').find(|it| accepts(it)), None, "accepted for {label}");
    }
}
