//! A school model learns every kind of answer, and to give none.

use mwp::{
    Solver,
    data::{Problem, Refusal},
    model::Training,
};

use crate::common::*;

#[test]
fn a_school_model_that_grows_from_another_starts_with_its_skill() {
    let untrained = with(tiny("school"), "epochs=1 steps_per_epoch=1 learning_rate=1e-9");
    let grow = |training: Training| training.run(&catalog(), tempfile::tempdir().unwrap(), |_| {});
    let grown = grow(training(untrained.clone()).growing_from(train(tiny("deductive")))).unwrap();
    let grown_again = grow(training(untrained).growing_from(grown.clone())).unwrap();
    for model in [grown.clone(), grown_again] {
        let solver = Solver::new(model, &catalog()).unwrap();
        for problem in problems() {
            let solution = solver.solve(problem.text()).unwrap();
            assert_eq!(solution.equation().evaluate(&[]), problem.equation().unwrap().evaluate(&[]));
        }
    }
    assert!(grow(training(tiny("deductive")).growing_from(grown)).is_err());
}

#[test]
fn a_tiny_model_learns_each_kind_of_answer() {
    let rows = [
        ("95 guests come and a table seats 8. How many tables are needed?", "ceil(95 / 8)", "12"),
        ("A lap is 250 metres. How many kilometres are 8 laps?", "250 * 8 / 1000", "2"),
        ("A show starts at 18:40 and lasts 95 minutes. When does it end?", "1120 + 95", "20:15"),
        ("There are 18 boys and 24 girls. What is the ratio?", "18 / 24", "3:4"),
        ("Rosa has $15 and a book costs $16. Is that enough?", "atleast(15, 16)", "no"),
        ("Ken read 60 pages and Mara Lee read 90. Who read more?", "max(60, 90)", "Mara Lee"),
        ("Today is Monday. What day is it in 16 days?", "1 + 16", "Wednesday"),
        ("A field is 30 by 12. Find its area and half its perimeter.", "30 * 12; 30 + 12", "360; 42"),
        (
            "Share 44 eggs by 6. How many boxes are filled? How many eggs remain after that?",
            "floor(44 / 6); mod(44, 6)",
            "7; 2",
        ),
    ];
    let equations = |text: &str| text.split(';').map(|it| it.parse().unwrap()).collect();
    let answered = rows.map(|(text, all, answer)| {
        Problem::new("", text).with_equations(equations(all)).with_label(answer.parse().unwrap())
    });
    let refused = [
        Problem::new("", "A farm has 31 cows. How old is the farmer?").with_refusal(Refusal::Unanswerable),
        Problem::new("", "Meeting in room 21").with_refusal(Refusal::NoQuestion),
        Problem::new("", "Eve takes 15 of 9 books. How many are left?")
            .with_equations(equations("9 - 15"))
            .with_refusal(Refusal::Contradiction),
    ];
    let problems = [&answered[..], &refused].concat();
    let training =
        Training::new(with(tiny("school"), "steps_per_epoch=200 batch_size=12")).with_data("tiny", problems.clone());
    let model = training.with_validation(problems).run(&catalog(), tempfile::tempdir().unwrap(), |_| {}).unwrap();

    let solver = Solver::new(model, &catalog()).unwrap();
    for (text, _, answer) in rows {
        assert_eq!(solver.solve(text).unwrap().answer().to_string(), answer);
    }
    let codes = refused.map(|problem| solver.solve(problem.text()).unwrap_err().code());
    assert_eq!(codes, ["unanswerable", "no_question", "unanswerable"]);
}
