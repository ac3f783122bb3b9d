//! `repeat-task TASK ROUNDS` runs a task over all templates, so that `beside_sympy.py` can read its CPU time.
//! It prints how many calls succeeded.

use std::error::Error;

use mwp_normalize_bench::{TASKS, templates};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, rounds] = arguments.as_slice() else { return Err("usage: repeat-task TASK ROUNDS".into()) };
    let (_, task) = TASKS.into_iter().find(|task| task.0 == name).ok_or("there is no such task")?;
    let templates = templates()?;
    println!("{}", (0..rounds.parse::<usize>()?).flat_map(|_| &templates).filter(|expr| task(expr)).count());
    Ok(())
}
