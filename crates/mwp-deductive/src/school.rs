//! The parts of the network that only school problems need.

use itertools::Itertools;
use mwp_model::{
    Error, Input,
    layers::{Embedding, Linear, Pass, Segments, Tensor, Weights, gather},
};
use mwp_normalize::Rational;

use crate::{
    Settings,
    encoder::Encoding,
    ending::ENDING_SCORES,
    step::{SCHOOL_ACTIONS, Step},
};

pub struct School {
    /// The values of the conversions that training saw.
    known: Vec<Rational>,
    /// Any other conversion, then each known one.
    conversions: Embedding,
    units: Linear,
    actions: Embedding,
    endings: Linear,
    owner: Linear,
    edges: Linear,
}

impl School {
    pub fn new(
        weights: &Weights<'_>,
        settings: &Settings,
        text_width: usize,
        known: Vec<Rational>,
    ) -> Result<Self, Error> {
        let &Settings { width, hidden, .. } = settings;
        Ok(Self {
            conversions: Embedding::new(&weights.at("conversions"), 1 + known.len(), width, 0.7)?,
            units: Linear::new(&weights.at("units"), 2 * text_width, width)?,
            actions: Embedding::new(&weights.at("actions"), SCHOOL_ACTIONS, width, 0.3)?,
            endings: Linear::new(&weights.at("endings"), hidden, ENDING_SCORES)?,
            owner: Linear::new(&weights.at("owner"), width, width)?,
            edges: Linear::new(&weights.at("edges"), width, 2)?,
            known,
        })
    }

    /// `[conversions, width]` for all the inputs, if they have any: from each one's value and the words that call for it.
    pub fn conversions(&self, inputs: &[&Input], text: &Encoding, pass: &mut Pass) -> Option<Tensor<2>> {
        let all =
            inputs.iter().enumerate().flat_map(|(owner, input)| input.conversions().iter().map(move |it| (owner, it)));
        let all = Some(all.collect_vec()).filter(|all| !all.is_empty())?;
        let ids =
            all.iter().map(|(_, it)| self.known.iter().position(|known| known == it.value()).map_or(0, |at| at + 1));
        let rows = all.iter().flat_map(|&(owner, conversion)| conversion.tokens().map(|word| text.row(owner, word)));
        let words = gather(text.tokens.clone(), rows); // [2 * conversions, text width]
        let words = words.reshape([all.len(), 2 * text.tokens.dims()[1]]);
        Some(self.units.forward(words, pass) + self.conversions.forward(ids, pass))
    }

    /// `[steps, width]`: what tells a result from those of the other actions that are made in the same way.
    pub fn actions(&self, steps: impl Iterator<Item = Step>, pass: &mut Pass) -> Tensor<2> {
        self.actions.forward(steps.map(Step::action), pass)
    }

    /// `[pairs, hidden]` to `[pairs, ENDING_SCORES]`.
    pub fn endings(&self, hidden: Tensor<2>, pass: &mut Pass) -> Tensor<2> {
        self.endings.forward(hidden, pass)
    }

    /// `[2, tokens]`: how well each token starts, and ends, the name of a member's owner.
    ///
    /// `members` is `[names, width]`, and `keys` is `[tokens, width]` with each one's text in its run of `texts`.
    pub fn name_edges(&self, members: Tensor<2>, keys: Tensor<2>, texts: &Segments, pass: &mut Pass) -> Tensor<2> {
        let owners = self.owner.forward(members, pass); // [names, width]
        let owners = gather(owners, texts.iter().enumerate().flat_map(|(name, rows)| rows.map(move |_| name)));
        let edges = self.edges.forward(owners * keys, pass).reshape([2 * texts.rows(), 1]);
        gather(edges, (0..2).flat_map(|edge| (0..texts.rows()).map(move |row| 2 * row + edge)))
            .reshape([2, texts.rows()])
    }
}
