//! `mwp solve --input`: rows stream through in batches, so memory stays flat.

use std::{
    io::{self, Write},
    iter,
    sync::mpsc::{Receiver, sync_channel},
    thread,
};

use itertools::Itertools;
use mwp::Solver;
use mwp_api::Report;
use mwp_data::{CsvWriter, Fault, Problem, Row, Rows};

use crate::{destination::Destination, input::warn, outcome::Failure, output};

const BATCH: usize = 256;
const COLUMNS: [&str; 5] = ["answer", "equation", "confidence", "unsure", "error"];

type Sink<'a> = dyn FnMut(&Row, &Report) -> io::Result<()> + Send + 'a;

pub fn solve(solver: &Solver, rows: Rows, json: bool, csv: Option<Destination>) -> Result<(), Failure> {
    match csv {
        Some(destination) => destination.write(|out| to_csv(solver, rows, out))?,
        None if json => stream(solver, rows, &mut |_, report| output::json(report))?,
        None => stream(solver, rows, &mut |row, report| output::line(plain(row, report)))?,
    }
    Ok(())
}

fn to_csv(solver: &Solver, rows: Rows, out: impl Write + Send) -> Result<(), Failure> {
    let mut writer = CsvWriter::new(out, rows.header(), &COLUMNS)?;
    stream(solver, rows, &mut |row, report| writer.write(row, &cells(report)))?;
    Ok(writer.finish()?.flush()?)
}

fn cells(report: &Report) -> [String; 5] {
    [
        report.plain.clone().unwrap_or_default(),
        report.equation.clone().unwrap_or_default(),
        report.confidence.map(|confidence| format!("{confidence:.2}")).unwrap_or_default(),
        if report.unsure && report.error.is_none() { "unsure" } else { "" }.to_owned(),
        report.error.as_ref().map(|error| error.message.clone()).unwrap_or_default(),
    ]
}

/// The id and the cells, between tabs.
fn plain(row: &Row, report: &Report) -> String {
    let cells = iter::once(row.id().to_owned()).chain(cells(report));
    cells.map(|cell| cell.replace(char::is_control, " ")).join("\t").trim_end().to_owned()
}

/// Reads on this thread and solves on another, which takes whatever has come and so never waits for a full batch.
fn stream(solver: &Solver, rows: Rows, sink: &mut Sink<'_>) -> Result<(), Failure> {
    let (sender, receiver) = sync_channel(BATCH);
    thread::scope(|scope| {
        let worker = scope.spawn(|| work(solver, receiver, sink));
        let sent = rows.map_ok(move |row| sender.send(row).is_ok()).find(|sent| !matches!(sent, Ok(true)));
        worker.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause))?;
        sent.transpose()?;
        Ok(())
    })
}

fn work(solver: &Solver, rows: Receiver<Row>, sink: &mut Sink<'_>) -> io::Result<()> {
    while let Ok(first) = rows.recv() {
        let batch = iter::once(first).chain(rows.try_iter().take(BATCH - 1)).collect_vec();
        let mut results = solver.solve_all(batch.iter().filter_map(Row::problem).map(Problem::text)).into_iter();
        for row in &batch {
            // Labels are not needed here, so only a lost row is worth a warning.
            let losses = || row.faults().iter().filter(|fault| fault.loses_row());
            losses().for_each(warn);
            let mut report = match row.problem().and_then(|problem| Some((problem, results.next()?))) {
                Some((problem, result)) => Report::new(problem.text(), &result),
                None => Report::unsolved("", "bad_row", losses().map(Fault::to_string).join("; ")),
            };
            report.id = Some(row.id().to_owned());
            sink(row, &report)?;
        }
    }
    Ok(())
}
