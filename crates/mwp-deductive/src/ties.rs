//! Words that stand beside two quantities, as "pears" does in "4 pears" and "a pear costs $2". They say which numbers
//! belong together. Without them a small encoder pairs numbers by their order.

use std::collections::HashMap;

use itertools::Itertools;
use mwp_model::{
    Error, Input,
    layers::{Activation, Embedding, Linear, Pass, Tensor, Weights, gather, sum_rows},
};

use crate::{encoder::Encoding, words};

/// How many words away from a quantity a word still stands beside it.
const REACH: usize = 10;
const PLACES: usize = 2 * REACH + 1;
/// A word that stands beside more quantities than this counts as standing beside so many.
const COMMONEST: usize = 4;
const WIDTH: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq)]
struct Tie {
    /// The earlier one first.
    quantities: [usize; 2],
    /// The word's place beside each.
    words: [usize; 2],
    /// How many quantities it stands beside.
    spread: usize,
}

/// The places of the words beside a quantity, the nearest first: those of its own clause as far as the next quantity on
/// either side, and those of earlier clauses that have none.
fn beside(positions: &[usize], quantity: usize, clauses: &[usize]) -> Vec<usize> {
    let own = positions[quantity];
    let previous = quantity.checked_sub(1).map(|it| positions[it]);
    let next = positions.get(quantity + 1).map_or(clauses.len(), |&it| it);
    let is_mine = |&at: &usize| {
        previous
            .is_none_or(|previous| at > previous && (clauses[at] == clauses[own] || clauses[at] > clauses[previous]))
    };
    let before = (own.saturating_sub(REACH)..own).filter(is_mine);
    let after = (own + 1..next.min(own + 1 + REACH)).filter(|&at| clauses[at] == clauses[own]);
    after.chain(before).sorted_by_key(|at| at.abs_diff(own)).collect()
}

fn ties(input: &Input) -> Vec<Tie> {
    let (stems, clauses, positions) = (words::stems(input), words::clauses(input), input.positions());
    let words = (0..positions.len()).flat_map(|quantity| {
        let places = beside(positions, quantity, &clauses).into_iter();
        places.filter_map(|at| Some((stems[at]?, at))).unique_by(|it| it.0).map(move |(stem, at)| (stem, quantity, at))
    });
    let mut ties = Vec::new();
    for same in words.sorted().collect_vec().chunk_by(|a, b| a.0 == b.0) {
        let twins = same.iter().tuple_combinations().filter(|(a, b)| a.2 != b.2);
        ties.extend(twins.map(|(a, b)| Tie { quantities: [a.1, b.1], words: [a.2, b.2], spread: same.len() }));
    }
    ties.sort_by_key(|tie| tie.quantities);
    ties
}

/// Reads each tie from its word's two vectors, so that training finds out which words matter.
pub struct Ties {
    words: Linear,
    /// The word's distance from the earlier quantity, its distance from the later, and its spread.
    places: Embedding,
    output: Linear,
}

/// What ties say of pairs of quantities.
pub struct Tied {
    /// `[pairs, hidden]`
    pub vectors: Tensor<2>,
    rows: HashMap<(usize, [usize; 2]), usize>,
}

impl Tied {
    /// The row for two quantities of a problem, in either order, if anything ties them.
    pub fn row(&self, problem: usize, a: usize, b: usize) -> Option<usize> {
        self.rows.get(&(problem, [a.min(b), a.max(b)])).copied()
    }
}

impl Ties {
    pub fn new(weights: &Weights<'_>, width: usize, hidden: usize) -> Result<Self, Error> {
        Ok(Self {
            words: Linear::new(&weights.at("words"), 2 * width, WIDTH)?,
            places: Embedding::new(&weights.at("places"), 2 * PLACES + COMMONEST + 1, WIDTH, 0.5)?,
            // It starts at zero, so that a grown model scores at first as its ancestor did.
            output: Linear::with_gain(&weights.at("output"), WIDTH, hidden, 0.0)?,
        })
    }

    /// `keys` is `[tokens, width]`. `None` if no input has a tie.
    pub fn forward(&self, inputs: &[&Input], text: &Encoding, keys: Tensor<2>, pass: &mut Pass) -> Option<Tied> {
        let all =
            inputs.iter().enumerate().flat_map(|(owner, input)| ties(input).into_iter().map(move |it| (owner, it)));
        let all = Some(all.collect_vec()).filter(|all| !all.is_empty())?;
        let width = keys.dims()[1];
        let words = gather(keys, all.iter().flat_map(|&(owner, tie)| tie.words.map(|word| text.row(owner, word))));
        let places = all.iter().map(|&(owner, tie)| {
            let place = |side: usize| tie.words[side] + REACH - inputs[owner].positions()[tie.quantities[side]];
            [place(0), PLACES + place(1), 2 * PLACES + tie.spread.min(COMMONEST)]
        });
        let each = self.words.forward(words.reshape([all.len(), 2 * width]), pass) + self.places.sums(places, pass);
        let each = Activation::Relu.forward(each); // [ties, WIDTH]

        let pair = |tie: usize| (all[tie].0, all[tie].1.quantities);
        let indices = (0..all.len()).collect_vec();
        let groups = indices.chunk_by(|&a, &b| pair(a) == pair(b));
        let rows = groups.clone().enumerate().map(|(row, group)| (pair(group[0]), row)).collect();
        let sums = sum_rows(each, groups.map(|group| group.iter().copied())); // [pairs, WIDTH]
        Some(Tied { vectors: self.output.forward(sums, pass), rows })
    }
}

#[cfg(test)]
mod tests {
    use mwp_data::Reader;

    use super::*;

    #[test]
    fn a_noun_ties_its_count_to_its_price_in_any_order() {
        let text = "Jo buys 3 figs and 4 pears. A pear costs $2, while figs are $5. What does she pay?";
        let input = Input::new(&Reader::default().read(text).unwrap()).unwrap();
        let found = ties(&input).into_iter().map(|tie| (tie.quantities, input.words()[tie.words[0]].as_str()));
        // Between two quantities of one clause, a word stands beside both.
        assert_eq!(found.collect_vec(), [([0, 3], "figs"), ([1, 2], "pears"), ([1, 3], "figs")]);
    }
}
