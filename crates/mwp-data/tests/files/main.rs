//! Reading and writing files of problems.

mod audits_and_stats_count_right;
mod bad_rows_are_reported;
mod dataset_quirks_stay_in_loaders;
mod every_spelling_gives_the_same_problems;
mod labels_are_read_as_meant;
mod labels_are_scored_as_meant;
mod limited_reads_stop_at_their_limit;
mod no_input_exhausts_the_reader;
mod packed_files_are_read;
mod public_datasets_load_whole;
mod splits_are_seeded;
mod workbook;
mod workbooks_are_read;
mod worksheets_give_whole_problems;
mod written_files_are_safe;

use mwp_data::{LoadError, Problem, ReadOptions, Row, Source};

/// Runs `read` on a file with this name and content.
fn with_file<T>(name: &str, bytes: impl AsRef<[u8]>, read: impl FnOnce(Source) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    read(Source::file(folder.path().join(name)))
}

/// The bytes of a file in `datasets/cases/files`.
fn case(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../datasets/cases/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Each row's answer, or the fault that it is reported with.
fn answers(name: &str) -> Vec<String> {
    let answer = |row: &Row| Some(row.problem()?.answer()?.to_string());
    rows(name, case(name))
        .iter()
        .map(|row| answer(row).unwrap_or_else(|| row.faults().last().unwrap().to_string()))
        .collect()
}

fn try_rows(name: &str, bytes: impl AsRef<[u8]>, set: impl FnOnce(&mut ReadOptions)) -> Result<Vec<Row>, LoadError> {
    let mut options = ReadOptions::default();
    set(&mut options);
    with_file(name, bytes, |source| source.with_options(options).stream()?.collect())
}

fn rows(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Row> {
    try_rows(name, bytes, |_| {}).unwrap()
}

/// The problems of a file that must have no fault.
#[track_caller]
fn problems(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Problem> {
    sound(rows(name, bytes))
}

#[track_caller]
fn sound(rows: Vec<Row>) -> Vec<Problem> {
    assert_eq!(rows.iter().flat_map(Row::faults).next(), None);
    rows.into_iter().filter_map(Row::into_problem).collect()
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let message = with_file(name, bytes, |source| source.load()).unwrap_err().to_string();
    assert!(message.contains(name) && message.contains(cause), "{message}");
}

fn problem(id: &str, text: &str, equation: &str, answer: &str) -> Problem {
    Problem::new(id, text).with_equation(equation.parse().unwrap()).with_answer(answer.parse().unwrap())
}

fn texts(problems: &[Problem]) -> Vec<&str> {
    problems.iter().map(Problem::text).collect()
}
