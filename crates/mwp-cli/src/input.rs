//! The flags that say how to read a DATA argument, shared by every command that takes one.

use itertools::Itertools;
use mwp_data::{Fault, Format, LoadError, Problem, ReadOptions, Rows, Source, Twins};

use crate::output;

/// What `--help` says of a DATA argument.
pub const DATA_HELP: &str = "A file, - for standard input, or a dataset such as math23k:test or mawps:fold2:train";

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Reading files (detected by default)")]
pub struct InputFlags {
    /// csv, tsv, xlsx, parquet, json, jsonl, xml, or text for one problem a line
    #[arg(long)]
    format: Option<Format>,
    /// The encoding, such as utf-8, gbk, big5 or windows-1252
    #[arg(long)]
    encoding: Option<String>,
    /// The column or JSON field of the problem's text
    #[arg(long, value_name = "NAME")]
    text_column: Option<String>,
    /// The column or JSON field of the equation
    #[arg(long, value_name = "NAME")]
    equation_column: Option<String>,
    /// The column or JSON field of the answer
    #[arg(long, value_name = "NAME")]
    answer_column: Option<String>,
    /// The column or JSON field of the id
    #[arg(long, value_name = "NAME")]
    id_column: Option<String>,
    /// The table has no header: its columns are called 1, 2, …
    #[arg(long)]
    no_header: bool,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The decimal mark in answers and equations
    #[arg(long, value_name = "MARK")]
    decimal: Option<DecimalMark>,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl InputFlags {
    /// The source, to be read as the flags say.
    pub fn apply(&self, source: &Source) -> Source {
        let mut options = ReadOptions::default();
        options.format = self.format;
        options.encoding.clone_from(&self.encoding);
        options.text_column.clone_from(&self.text_column);
        options.equation_column.clone_from(&self.equation_column);
        options.answer_column.clone_from(&self.answer_column);
        options.id_column.clone_from(&self.id_column);
        options.no_header = self.no_header;
        options.sheet.clone_from(&self.sheet);
        options.decimal_comma = self.decimal.map(|mark| mark == DecimalMark::Comma);
        source.clone().with_options(options)
    }

    /// Every problem, with a warning for each fault. The known faults of a public dataset get one line in all.
    pub fn load(&self, source: &Source) -> Result<Vec<Problem>, LoadError> {
        if source.dataset().is_none() {
            return self.apply(source).load_with(warn);
        }
        let mut labels = 0;
        let problems = source.load_with(|fault| if fault.loses_row() { warn(fault) } else { labels += 1 })?;
        if labels > 0 {
            output::note(format_args!("warning: {source}: unreadable labels: {labels}; see `mwp data audit {source}`"));
        }
        Ok(problems)
    }

    /// The rows one by one. The caller reports their faults, for example with [`warn`].
    pub fn stream(&self, source: &Source) -> Result<Rows, LoadError> {
        self.apply(source).stream()
    }
}

/// The problems of sets that the main one is compared with. The flags are for the main set, so these are detected.
pub fn load_others(sources: &[Source]) -> Result<Vec<Problem>, LoadError> {
    sources.iter().map(|source| InputFlags::default().load(source)).flatten_ok().collect()
}

/// The twins of the problems of those sets, with retellings too if `near`.
pub fn load_twins(sources: &[Source], near: bool) -> Result<Twins, LoadError> {
    let others = load_others(sources)?;
    Ok(if near { Twins::near(&others) } else { Twins::of(&others) })
}

/// Reports a row's fault on standard error.
pub fn warn(fault: &Fault) {
    let consequence = if fault.loses_row() { " (row skipped)" } else { "" };
    output::note(format_args!("warning: {fault}{consequence}"));
}
