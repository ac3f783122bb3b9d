//! Sorts expressions into groups that mean the same, and names each group by its canonical form.
//!
//! `cargo run -p mwp-normalize --example equivalence -- 'a*c + b*c' '(b + a) * c' 'a + b*c'`

use std::{collections::BTreeMap, error::Error, process::ExitCode};

use mwp_normalize::Expr;

const SAMPLES: [&str; 6] =
    ["n1 - n2 - n3", "x + n2 + n3 = n1", "n1 - (n2 - n3)", "n3 + n1 - n2", "n1×n3 + n2×n3", "(n2 + n1) n3"];

fn main() -> ExitCode {
    let mut texts: Vec<String> = std::env::args_os().skip(1).map(|text| text.to_string_lossy().into()).collect();
    if texts.is_empty() {
        texts = SAMPLES.map(String::from).into();
    }

    let mut groups: BTreeMap<Expr, Vec<&str>> = BTreeMap::new();
    let mut status = ExitCode::SUCCESS;
    for text in &texts {
        match canonical(text) {
            Ok(form) => groups.entry(form).or_default().push(text),
            Err(error) => {
                eprintln!("error in `{text}`: {error}");
                status = ExitCode::from(2);
            }
        }
    }

    for (form, members) in groups {
        println!("{form}");
        members.iter().for_each(|text| println!("    {text}"));
    }
    status
}

fn canonical(text: &str) -> Result<Expr, Box<dyn Error>> {
    Ok(text.parse::<Expr>()?.canonical()?)
}
