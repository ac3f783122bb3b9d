//! Significant number identification (Wang, Liu and Shi 2017): does a number take part in the calculation?

use mwp_layers::{
    Cell, Choice, Embedding, Linear, Pass, Rnn, Segments, Tensor, Weight, Weights, choice_loss, gather, values,
};

use crate::{Error, Example, Input, Recipe, Vocabulary, length_batches, train::Stepper};

const PREFIX: &str = "significance";
/// Words on each side of the number.
const REACH: usize = 3;
const WINDOW: usize = 2 * REACH + 1;
const WIDTH: usize = 128;
const EPOCHS: usize = 2;
/// Small sets get more epochs, up to this many steps.
const MIN_STEPS: usize = 150;
/// A number is dropped only at odds of about nine to one: keeping a useless one costs little, dropping a needed one
/// the answer.
const DROP_MARGIN: f32 = 2.2;

pub(crate) struct Significance {
    words: Vocabulary,
    embedding: Embedding,
    lstm: Rnn,
    output: Linear,
}

/// The words around each quantity, `WINDOW` at a time.
fn windows(input: &Input) -> impl Iterator<Item = &str> {
    let word = move |position: Option<usize>| match position {
        Some(position) if input.positions().binary_search(&position).is_ok() => Input::NUMBER,
        _ => position.and_then(|position| input.words().get(position)).map_or("<edge>", String::as_str),
    };
    input.positions().iter().flat_map(move |at| (0..WINDOW).map(move |offset| word((at + offset).checked_sub(REACH))))
}

impl Significance {
    pub fn vocabulary(examples: &[Example]) -> Vocabulary {
        Vocabulary::count(examples.iter().flat_map(|example| windows(example.input())), 5)
    }

    pub fn build(words: Vocabulary, weights: &Weights<'_>) -> Result<Self, Error> {
        let weights = weights.at(PREFIX);
        Ok(Self {
            embedding: Embedding::new(&weights.at("embedding"), words.size(), WIDTH / 2, 0.5)?,
            lstm: Rnn::new(&weights.at("lstm"), Cell::Lstm, WIDTH / 2, WIDTH)?,
            output: Linear::new(&weights.at("output"), WIDTH, 2)?,
            words,
        })
    }

    /// Learns from which numbers the equations use.
    pub fn fit(&self, examples: &[Example], weights: &[Weight], seed: u64) -> Result<(), Error> {
        let own: Vec<_> = weights.iter().filter(|weight| weight.name().starts_with(PREFIX)).cloned().collect();
        let mut recipe = Recipe::default();
        (recipe.dropout, recipe.learning_rate) = (0.2, 3e-3);
        let mut stepper = Stepper::new(&recipe, &own, seed)?;
        let lengths = vec![0; examples.len()];
        let steps = (EPOCHS * examples.len().div_ceil(recipe.batch_size)).max(MIN_STEPS);
        let batches = (0..).flat_map(|epoch| length_batches(&lengths, recipe.batch_size, seed, epoch));
        for (step, batch) in batches.take(steps).enumerate() {
            stepper.step(&batch, step, 1.0 - step as f32 / steps as f32, &|batch, pass| {
                let scores = self.scores(&batch.iter().map(|&index| examples[index].input()).collect::<Vec<_>>(), pass);
                let labels = batch.iter().flat_map(|&index| examples[index].used()).enumerate();
                choice_loss(scores, labels.map(|(row, used)| Choice::in_row(row, 2, usize::from(used))).collect(), 0.0)
            })?;
        }
        Ok(())
    }

    /// The share of the examples' numbers that are classed rightly.
    pub fn accuracy(&self, examples: &[Example]) -> f64 {
        let marks =
            examples.chunks(256).flat_map(|some| self.marks(&some.iter().map(Example::input).collect::<Vec<_>>()));
        let right: Vec<bool> =
            marks.flatten().zip(examples.iter().flat_map(Example::used)).map(|(a, b)| a == b).collect();
        right.iter().filter(|&&right| right).count() as f64 / right.len() as f64
    }

    /// For each quantity of each input, whether it is significant.
    pub fn marks(&self, inputs: &[&Input]) -> Vec<Vec<bool>> {
        let scores = values(self.scores(inputs, &mut Pass::inference()));
        let mut marks = scores.chunks_exact(2).map(|pair| pair[0] - pair[1] < DROP_MARGIN);
        inputs.iter().map(|input| marks.by_ref().take(input.quantities().len()).collect()).collect()
    }

    /// `[quantities, 2]`: the scores of "unused" and "used".
    fn scores(&self, inputs: &[&Input], pass: &mut Pass) -> Tensor<2> {
        let ids: Vec<usize> = inputs.iter().flat_map(|input| windows(input)).map(|word| self.words.id(word)).collect();
        let sequences = Segments::new(ids.chunks(WINDOW).map(<[usize]>::len));
        let embedded = self.embedding.forward(ids, pass);
        let (states, _) = self.lstm.forward(pass.dropout(embedded), &sequences, None, pass);
        let last = pass.dropout(gather(states, sequences.last_rows()));
        self.output.forward(last, pass)
    }
}
