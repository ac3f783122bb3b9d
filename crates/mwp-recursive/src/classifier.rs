//! Template classification, after Robaidek, Koncel-Kedziorski and Hajishirzi (2018).

use std::iter::repeat_n;

use itertools::Itertools;
use mwp_model::{
    Candidate, Error, Example, Failure, Input, Model, Prediction, Preparation, Search, Vocabulary,
    layers::{
        Activation, Attention, Choice, Embedding, Linear, Pass, Tensor, Weights, choice_loss, gather, log_sum_exp,
        values,
    },
};
use mwp_normalize::{Expr, Node, Notation, Rational, Rules};
use serde::{Deserialize, Serialize};

use crate::{
    Vectors,
    encoder::{Encoder, Encoding},
};

/// The `[model]` table of a recipe for [`Classifier`].
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ClassifierSettings {
    /// How equations are normalized before they become classes.
    pub rules: Rules,
    /// Where the word vectors start from.
    pub vectors: Vectors,
    /// The size of word vectors.
    pub embedding: usize,
    /// The hidden units of the BiLSTM, both directions together.
    pub hidden: usize,
    /// The layers of the BiLSTM.
    pub layers: usize,
    /// How many weighted sums of the words self-attention takes. With 0, the BiLSTM's last states serve.
    pub hops: usize,
}

impl Default for ClassifierSettings {
    fn default() -> Self {
        Self { rules: Rules::NONE, vectors: Vectors::Random, embedding: 128, hidden: 512, layers: 2, hops: 0 }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Tables {
    constants: Vec<Rational>,
    words: Vocabulary,
    /// In postfix notation. A template's class is one less than its id.
    templates: Vocabulary,
}

/// The structured self-attention of Lin et al. (2017): one learned query for each hop.
struct SelfAttention {
    queries: Embedding,
    key: Linear,
}

/// A BiLSTM that chooses among the equations of its training problems, as a [`Model`].
pub struct Classifier {
    encoder: Encoder,
    attention: Option<SelfAttention>,
    hops: usize,
    output: Linear,
    rules: Rules,
    constants: Vec<Rational>,
    classes: Vocabulary,
    templates: Vec<Expr>,
}

fn label(example: &Example, rules: Rules, constants: &[Rational]) -> String {
    example.target(rules, constants).to_string_in(Notation::Postfix)
}

fn candidate(template: &Expr, operands: &[Rational]) -> Result<Candidate, Failure> {
    if template.nodes().iter().any(|node| matches!(node, Node::Quantity(index) if *index >= operands.len())) {
        return Err(Failure::IllFormed);
    }
    Candidate::new(template.clone(), operands)
}

impl Classifier {
    /// `[problems, templates]`
    fn scores(&self, inputs: &[&Input], pass: &mut Pass) -> Tensor<2> {
        let Encoding { problems, states, .. } = self.encoder.forward(inputs, pass);
        let (hops, width) = (self.hops, self.encoder.width);
        let summary = if let Some(SelfAttention { queries, key }) = &self.attention {
            let keys = Activation::Tanh.forward(key.forward(states.clone(), pass)); // [words, width]
            let queries = queries.forward(inputs.iter().flat_map(|_| 0..hops), pass); // [problems × hops, width]
            let attention = Attention::across((0..inputs.len()).flat_map(|owner| repeat_n(owner, hops)), &problems);
            attention.forward(queries, keys, states).reshape([inputs.len(), hops * width])
        } else {
            // With a row for each direction of each word: forwards at the last word, and backwards at the first.
            let ends = problems.iter().flat_map(|rows| [2 * (rows.end - 1), 2 * rows.start + 1]);
            gather(states.reshape([2 * problems.rows(), width / 2]), ends).reshape([inputs.len(), width])
        };
        self.output.forward(pass.dropout(summary), pass)
    }
}

impl Model for Classifier {
    type Settings = ClassifierSettings;
    type Tables = Tables;
    type Encoded = (Input, usize);

    fn prepare(settings: &ClassifierSettings, preparation: &mut Preparation<'_>) -> Result<Tables, Error> {
        let (examples, constants) = (preparation.examples(), preparation.constants());
        let words = Vocabulary::count(examples.iter().flat_map(|it| it.input().words()), preparation.min_count());
        settings.vectors.start("words.weight", &words, settings.embedding, preparation)?;
        let templates = Vocabulary::count(examples.iter().map(|example| label(example, settings.rules, constants)), 1);
        Ok(Tables { constants: constants.to_vec(), words, templates })
    }

    fn build(settings: ClassifierSettings, tables: Tables, weights: &Weights<'_>) -> Result<Self, Error> {
        let ClassifierSettings { rules, embedding, hidden, layers, hops, .. } = settings;
        Error::require(layers > 0, "layers", "there must be one at least")?;
        Error::require(hidden.is_multiple_of(2), "hidden", "it must be even, for two directions")?;
        Error::require(hops <= 64, "hops", "there may be 64 at most")?;
        let templates = tables.templates.words().iter().map(|text| Expr::parse(text, Notation::Postfix));
        let templates: Vec<Expr> = templates.try_collect().map_err(|error| Error::setting("templates", error))?;
        let attention = || -> Result<_, Error> {
            Ok(SelfAttention {
                queries: Embedding::new(&weights.at("attention.queries"), hops, hidden, 0.1)?,
                key: Linear::new(&weights.at("attention.key"), hidden, hidden)?,
            })
        };
        Ok(Self {
            encoder: Encoder::new(weights, tables.words, embedding, hidden, layers)?,
            attention: (hops > 0).then(attention).transpose()?,
            hops,
            output: Linear::new(&weights.at("output"), hops.max(1) * hidden, templates.len())?,
            rules,
            constants: tables.constants,
            classes: tables.templates,
            templates,
        })
    }

    fn encode(&self, example: &Example) -> Option<(Input, usize)> {
        let class = self.classes.id(&label(example, self.rules, &self.constants)).checked_sub(1)?;
        Some((example.input().clone(), class))
    }

    fn loss(&self, batch: &[&(Input, usize)], pass: &mut Pass) -> Tensor<2> {
        let scores = self.scores(&batch.iter().map(|(input, _)| input).collect_vec(), pass);
        let choices = batch.iter().enumerate().map(|(row, it)| Choice::in_row(row, self.templates.len(), it.1));
        choice_loss(scores, choices.collect(), pass.label_smoothing())
    }

    fn predict(&self, inputs: &[&Input], search: &Search) -> Vec<Prediction> {
        let scores = values(self.scores(inputs, &mut Pass::inference()));
        let predictions = scores.chunks_exact(self.templates.len()).zip(inputs).map(|(scores, input)| {
            let (total, operands) = (log_sum_exp(scores), input.operands());
            let ranked = self.templates.iter().zip(scores).sorted_by(|a, b| b.1.total_cmp(a.1));
            let outputs = ranked.map(|(it, score)| Ok(candidate(it, &operands)?.with_log_probability(score - total)));
            search.collect(outputs.filter(|output| output.is_ok() || !search.is_constrained()).take(search.beam()))
        });
        predictions.collect()
    }

    /// Whether the labelled equation is a class at all: the paper's oracle.
    fn diagnose(&self, example: &Example, _: Option<&Expr>) -> Vec<(&'static str, bool)> {
        vec![("known_template", self.encode(example).is_some())]
    }
}
