//! `print-batches MODEL DATA BATCH_SIZE` prints, as JSON, problems as a model sees them and the batches of its first
//! pass over them, so that a peer can do the same work.

use std::{env, error::Error};

use mwp::{
    data::Source,
    model::{
        Example, Input, Model, ModelFile,
        layers::{Device, Weights},
        length_batches,
    },
    normalize::{Notation, Rules},
};
use mwp_deductive::Deductive;
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, model, data, batch_size] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: print-batches MODEL DATA BATCH_SIZE".into());
    };
    let file = ModelFile::read(model)?;
    // Unlike the seq2seq models, this one cannot learn every example.
    let weights = Weights::stored(|name| file.weight(name), &Device::flex());
    let build = || Deductive::build(file.settings()?, file.tables()?, &weights);
    let deductive = (file.architecture() == "deductive").then(build).transpose()?;

    let (mut inputs, mut examples, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
    for problem in data.parse::<Source>()?.load()? {
        let reading = file.reader().read(problem.text())?;
        inputs.extend(Input::new(&reading).map(|input| json!({"text": problem.text(), "words": input.words()})));
        let is_learnt = |example: &Example| deductive.as_ref().is_none_or(|model| model.encode(example).is_some());
        if let Some(example) = Example::new(&problem, &reading, file.constants()).filter(is_learnt) {
            let tokens = example.target(Rules::MATH_EN, file.constants()).tokens(Notation::Postfix);
            examples.push(json!({"words": example.input().words(), "tokens": tokens}));
            lengths.push(example.input().words().len());
        }
    }
    let batches = length_batches(&lengths, batch_size.parse()?, file.provenance().seed, 0);
    println!("{}", json!({"inputs": inputs, "examples": examples, "batches": batches}));
    Ok(())
}
