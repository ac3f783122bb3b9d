use itertools::Itertools;
use mwp_data::{Generator, Numbers, Problem, Reader, Scoring, Source, Tokens};

fn fault(problem: &Problem) -> Option<&'static str> {
    let text = problem.text();
    let reading = Reader::new(Numbers::School, Tokens::Characters).read(text).unwrap();
    let answers = problem.lessons(&reading).into_iter().map(|lesson| {
        let value = lesson.equation?.evaluate(&[]).unwrap();
        lesson.form.answer(&value, &lesson.reading).ok()
    });
    let answers = answers.collect::<Option<Vec<_>>>().filter(|all| all.len() == problem.equations().len());
    let is_wrong = answers.is_some_and(|all| !Scoring::AsMeant.accepts(&mwp_data::Answer::of_parts(all), problem));
    let has_marker = text.split(|c: char| !c.is_ascii_alphabetic()).any(|word| ["HE", "HIM", "HIS"].contains(&word));
    [(is_wrong, "has another answer"), (has_marker || text.contains(['{', '}', '[', ']', '|']), "has markup")]
        .into_iter()
        .find_map(|(is_faulty, fault)| is_faulty.then_some(fault))
}

#[test]
fn every_english_question_can_be_told_and_nearly_all_can_be_learnt() {
    check(&Generator::new());
}

#[test]
fn every_chinese_question_can_be_told_and_nearly_all_can_be_learnt() {
    check(&Generator::chinese());
}

fn check(generator: &Generator) {
    let unteachable = generator.unteachable().map(|error| error.to_string()).collect_vec();
    let questions: usize = generator.stories().map(|(_, questions)| questions).sum();
    let is_only_unbound = |error: &String| error.contains("nor a constant") || error.contains("as they are read");
    assert!(unteachable.iter().all(is_only_unbound) && 100 * unteachable.len() < questions, "{unteachable:#?}");

    let problems = generator.problems(7).take(10_000).map(Result::unwrap).collect_vec();
    let faults = problems.iter().filter_map(|problem| Some(format!("{}: {}", fault(problem)?, problem.to_json_line())));
    assert_eq!(faults.collect::<String>(), "");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("told.jsonl");
    std::fs::write(&path, problems.iter().map(Problem::to_json_line).collect::<String>()).unwrap();
    let read = Source::file(path).load_with(|fault| panic!("{fault}")).unwrap();
    assert_eq!(read.len(), problems.len());
}
