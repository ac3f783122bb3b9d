//! The evaluator's statistics against known values, and its counts on a model whose every answer is known.

use mwp::{
    Device, Solver,
    data::{Problem, Reader, Reading},
    evaluation::{Group, Paired, Share, Summary},
    model::{self, Architecture, Candidate, Failure, ModelFile, Prediction, Search},
};
use serde_json::json;

/// Newcombe (1998), "Two-sided confidence intervals for the single proportion", the score method.
#[test]
fn intervals_are_the_published_ones() {
    let published =
        [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)];
    for (correct, total, low, high) in published {
        let found = Share::new(correct, total).unwrap().interval().unwrap();
        assert!((found.0 - low).abs() < 5e-5 && (found.1 - high).abs() < 5e-5, "{correct}/{total}: {found:?}");
    }
}

#[test]
fn empty_and_impossible_shares_have_no_accuracy() {
    assert_eq!(json!(Summary::of(&[]).answers), json!({"total": 0, "correct": 0, "accuracy": null, "interval": null}));
    assert!(serde_json::from_value::<Share>(json!({"total": 1, "correct": 2})).is_err());
}

/// The values are sums of binomial coefficients, taken in exact arithmetic.
#[test]
fn p_values_are_the_binomial_tails() {
    let exact = [(0, 0, 1.0), (7, 7, 1.0), (1, 7, 18.0 / 256.0), (16, 6, 0.052_478_790), (2000, 2150, 0.020_715_456)];
    for (first, second, expected) in exact {
        let pairs = [vec![(true, false); first], vec![(false, true); second], vec![(true, true), (false, false)]];
        let paired: Paired = pairs.concat().into_iter().collect();
        assert_eq!((paired.only_first, paired.only_second), (first, second));
        assert!((paired.p_value - expected).abs() < 1e-8, "{paired:?}");
    }
}

/// Writes the template that the text's first word asks for.
struct Obedient(Reader);

impl model::Solver for Obedient {
    fn reader(&self) -> &Reader {
        &self.0
    }

    fn predict(&self, readings: &[Reading], _: &Search) -> Vec<Prediction> {
        let predict = |reading: &Reading| -> Prediction {
            let (template, probability): (_, f32) = match reading.text().split(' ').next() {
                Some("Add") => ("n2 + n1", 0.95),
                Some("Subtract") => ("n1 - n2", 0.6),
                Some("Repeat") => ("2 * n1", 0.6),
                Some("Distribute") => ("n3 * n1 + n1 * n2", 0.6),
                _ => return Err(Failure::IllFormed),
            };
            let candidate = Candidate::new(template.parse().unwrap(), &reading.operands())?;
            Ok(vec![candidate.with_log_probability(probability.ln())])
        };
        readings.iter().map(predict).collect()
    }

    fn diagnose(&self, _: &Problem, _: &Reading, prediction: &Prediction) -> Vec<(&'static str, bool)> {
        vec![("wrote", prediction.is_ok())]
    }
}

fn solver() -> Solver {
    let architecture = Architecture::new("obedient", |file, _| Ok(Box::new(Obedient(*file.reader()))));
    let file = ModelFile::new("obedient", Reader::default(), &(), &()).unwrap();
    Solver::new(file, &mwp::catalog(&Device::default()).with(architecture)).unwrap().with_calculator(false)
}

fn problem(text: &str, equation: &str) -> Problem {
    Problem::new(text, text).with_equation(equation.parse().unwrap())
}

fn counts(share: Share) -> (usize, usize) {
    (share.correct(), share.total())
}

fn tally<K: Clone>(groups: &[Group<K>]) -> Vec<(K, (usize, usize))> {
    groups.iter().map(|group| (group.key.clone(), counts(group.share))).collect()
}

#[test]
fn an_equation_is_right_in_any_spelling_but_not_by_luck() {
    let cases = [
        ("Distribute 3 over 4 and 5.", "3 * (4 + 5)", true),
        ("Subtract from 9 the 4, or the other 4.", "9 - 4", true),
        ("Repeat 5 pens.", "5 * 2", true),
        ("Repeat 5 pens of 2 kinds.", "5 * 2", true),
        ("Add 2 and 2.", "2 * 2", false),
        ("Subtract from 4 the 2.", "4 / 2", false),
    ];
    for (text, equation, is_same) in cases {
        let summary = Summary::of(&solver().evaluate(&[problem(text, equation)]));
        assert_eq!((summary.answers.correct(), summary.equations.correct() == 1), (1, is_same), "{text}");
    }
}

#[test]
fn every_problem_stays_in_the_denominator() {
    let problems = [
        problem("Add 3 and 4.", "3 + 4"),
        problem("Add 5 and 6.", "6 + 5").with_answer(12.into()),
        problem("Subtract from 9 the 4 and the 3.", "9 - 4 - 3"),
        problem("Stumble over 8 and 5.", "8 + 5"),
        Problem::new("", "Subtract from 7 the 3.").with_answer("4.0000001".parse().unwrap()),
        Problem::new("", "Add nothing.").with_answer(0.into()),
        Problem::new("", "Add 8 and 9."),
    ];
    let marks = solver().evaluate(&problems);
    let verdicts: Vec<_> = marks.iter().map(|mark| mark.is_right()).collect();
    assert_eq!(verdicts, [true, false, false, false, true, false, false]);

    let summary = Summary::of(&marks);
    assert_eq!([summary.answers, summary.equations, summary.confident].map(counts), [(2, 7), (2, 7), (1, 3)]);
    assert_eq!((summary.unlabelled, summary.ill_formed), (1, 1.0 / 7.0));
    assert_eq!(json!(summary.errors), json!({"ill_formed": 1, "no_quantities": 1}));
    assert_eq!(tally(&summary.by_operators), [(Some(1), (1, 3)), (Some(2), (0, 1)), (None, (1, 3))]);
    assert_eq!(tally(&summary.by_template)[0], (Some("n1 + n2".to_owned()), (1, 3)));
    assert_eq!(tally(&summary.stages), [("wrote".to_owned(), (5, 6))]);
    let bands: Vec<_> = summary.reliability.iter().map(|band| (band.from, counts(band.share))).collect();
    assert_eq!(bands, [(0.5, (1, 2)), (0.9, (1, 3))]);
    assert_eq!(serde_json::from_value::<Summary>(json!(summary)).unwrap(), summary);
}
