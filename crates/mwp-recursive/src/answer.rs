//! T-RNN's answer module: a vector for each quantity, and the recursive network that infers operators from them.

use std::collections::BTreeMap;

use itertools::Itertools;
use mwp_model::{
    Error, Input,
    layers::{
        Activation, Attention, Choice, Embedding, Linear, Pass, Segments, Tensor, Weights, choice_loss, gather, values,
    },
};
use mwp_normalize::{Expr, Node, Op, Rational};

use crate::{
    TRnnSettings,
    encoder::{Encoder, Encoding},
    fillings::{self, OPERATORS},
    forest::Forest,
    settings::Tables,
};

pub struct AnswerModule {
    encoder: Encoder,
    /// Merges a quantity's state with what it attends to.
    attention: Option<Linear>,
    constants: Vec<Rational>,
    /// One for each constant, and a last one for any other number.
    constant_vectors: Embedding,
    parent: Linear,
    output: Linear,
    operators: &'static [Op],
}

impl AnswerModule {
    pub fn new(weights: &Weights<'_>, settings: &TRnnSettings, tables: &Tables) -> Result<Self, Error> {
        let &TRnnSettings { answer_embedding: embedding, answer_hidden: hidden, .. } = settings;
        Error::require(hidden.is_multiple_of(2), "answer_hidden", "it must be even, for two directions")?;
        let layers = if settings.bilstm { settings.answer_layers } else { 0 };
        let encoder = Encoder::new(weights, tables.skeleton.words().clone(), embedding, hidden, layers)?;
        let (constants, width) = (tables.skeleton.constants().to_vec(), embedding + encoder.width);
        let attention = || Linear::new(&weights.at("attention"), 2 * encoder.width, encoder.width);
        let operators = &OPERATORS[..4 + usize::from(tables.powers)];
        Ok(Self {
            attention: settings.self_attention.then(attention).transpose()?,
            constant_vectors: Embedding::new(&weights.at("constants"), constants.len() + 1, width, 0.5)?,
            parent: Linear::new(&weights.at("parent"), 2 * width, width)?,
            output: Linear::new(&weights.at("output"), width, operators.len())?,
            encoder,
            constants,
            operators,
        })
    }

    /// The classes of an equation's operators in postfix order, if this model has them all.
    pub fn classes(&self, equation: &Expr) -> Option<Vec<usize>> {
        equation.operators().map(|op| self.operators.iter().position(|&known| known == op)).collect()
    }

    /// The sum over the equations of the mean cross-entropy of their operators. `None` if they have none.
    pub fn loss(&self, inputs: &[&Input], equations: &[(usize, &Expr)], pass: &mut Pass) -> Option<Tensor<2>> {
        let forest = self.forest(inputs, equations);
        let scores = self.scores(inputs, &forest, pass)?;
        let mut by_size: BTreeMap<usize, Vec<Choice>> = BTreeMap::new();
        for (rows, (_, equation)) in forest.operators.iter().zip(equations) {
            for (&row, class) in rows.iter().zip(self.classes(equation).unwrap_or_default()) {
                by_size.entry(rows.len()).or_default().push(Choice::in_row(row, self.operators.len(), class));
            }
        }
        let means = by_size
            .into_iter()
            .map(|(size, all)| choice_loss(scores.clone(), all, pass.label_smoothing()) * (size as f32).recip());
        means.reduce(|a, b| a + b)
    }

    /// For each tree, given with the index of its input, the `count` likeliest equations of that shape and the
    /// log-probabilities of their operators, best first.
    pub fn fill(&self, inputs: &[&Input], trees: &[(usize, &Expr)], count: usize) -> Vec<Vec<(Expr, f32)>> {
        let forest = self.forest(inputs, trees);
        let scores = self.scores(inputs, &forest, &mut Pass::inference()).map(values).unwrap_or_default();
        let scores = scores.chunks_exact(self.operators.len()).collect_vec();
        let equations = forest.operators.iter().zip(trees).map(|(rows, (_, tree))| {
            let (skeleton, found) = (tree.skeleton(), fillings::likeliest(rows.iter().map(|&row| scores[row]), count));
            found.into_iter().filter_map(|(operators, sum)| Some((skeleton.fill(&operators)?, sum))).collect()
        });
        equations.collect()
    }

    /// The leaves are the constants, then each problem's quantities.
    fn forest(&self, inputs: &[&Input], trees: &[(usize, &Expr)]) -> Forest {
        let other = self.constants.len();
        let rows = Segments::new([other + 1].into_iter().chain(inputs.iter().map(|input| input.quantities().len())));
        Forest::new(trees, rows.rows(), |owner, leaf| match leaf {
            Node::Quantity(index) => rows.range(1 + owner).start + index,
            Node::Number(number) => self.constants.iter().position(|known| known == number).unwrap_or(other),
            _ => other,
        })
    }

    /// `[quantities, width]`: each one's word vector, beside what the text says of it.
    fn quantities(&self, inputs: &[&Input], pass: &mut Pass) -> Tensor<2> {
        let Encoding { problems, words, states } = self.encoder.forward(inputs, pass);
        let places =
            inputs.iter().enumerate().flat_map(|(owner, it)| it.positions().iter().map(move |&at| (owner, at)));
        let (owners, rows): (Vec<_>, Vec<_>) = places.map(|(it, at)| (it, problems.range(it).start + at)).unzip();
        let mut own = gather(states.clone(), rows.iter().copied()); // [quantities, encoder width]
        if let Some(merge) = &self.attention {
            let context = Attention::across(owners, &problems).forward(own.clone(), states.clone(), states);
            own = Activation::Tanh.forward(merge.forward(Tensor::cat(vec![context, own], 1), pass));
        }
        Tensor::cat(vec![gather(words, rows), own], 1)
    }

    /// `[inner nodes, operators]`, if there is an inner node.
    fn scores(&self, inputs: &[&Input], forest: &Forest, pass: &mut Pass) -> Option<Tensor<2>> {
        forest.levels.first()?;
        let constants = self.constant_vectors.forward(0..=self.constants.len(), pass);
        let leaves = Tensor::cat(vec![constants, self.quantities(inputs, pass)], 0); // [leaves, width]
        let width = leaves.dims()[1];
        let mut nodes = vec![pass.dropout(leaves)];
        for children in &forest.levels {
            let below = Tensor::cat(nodes.clone(), 0);
            let pairs = gather(below, children.iter().copied()).reshape([children.len() / 2, 2 * width]);
            nodes.push(Activation::Tanh.forward(self.parent.forward(pairs, pass))); // [nodes of this height, width]
        }
        Some(self.output.forward(Tensor::cat(nodes.split_off(1), 0), pass))
    }
}
