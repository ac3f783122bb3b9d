//! From examples to token ids, and from a network's scores to trees.

use mwp_model::{
    Error, Example, Input, Preparation, Search, Vocabulary,
    layers::{Choice, Pass, Segments, Tensor, Weights, choice_loss, gather, values},
};
use mwp_normalize::{Expr, Rational, Rules};
use serde::{Deserialize, Serialize};

use crate::{
    Form, Network, Prefixes, Sizes,
    alphabet::{EDGE, Role, roles},
    beam::{self, Hypothesis},
    grammar::{Grammar, Progress},
};

/// The longest equation of the supported datasets is far shorter.
const MAX_LENGTH: usize = 127;

/// What a [`Translator`] counts from its training data.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tables {
    form: Form,
    constants: Vec<Rational>,
    words: Vocabulary,
    tokens: Vocabulary,
    /// The most tokens that an output may have.
    longest: usize,
}

impl Tables {
    /// Counts the words, and the tokens of the equations normalized by `rules` and written in a form.
    pub fn count(preparation: &Preparation<'_>, rules: Rules, form: Form) -> Self {
        let (examples, constants) = (preparation.examples(), preparation.constants());
        let targets: Vec<_> = examples.iter().map(|example| form.write(&example.target(rules, constants))).collect();
        // Dropping insignificant numbers renumbers the others, and later fine-tuning may need any constant.
        let most = examples.iter().map(|example| example.input().quantities().len()).max().unwrap_or(0);
        let leaves = (0..most).map(Expr::quantity).chain(constants.iter().cloned().map(Expr::number));
        let spare: Vec<_> = leaves.chain("(n1 + n1) * n1 - n1 / n1".parse()).map(|expr| form.write(&expr)).collect();
        Self {
            form,
            constants: constants.to_vec(),
            words: Vocabulary::count(
                examples.iter().flat_map(|example| example.input().words()),
                preparation.min_count(),
            ),
            tokens: Vocabulary::count(targets.iter().chain(&spare).flatten(), 1),
            longest: targets.iter().map(Vec::len).max().unwrap_or(0).clamp(15, MAX_LENGTH),
        }
    }

    /// The words that the encoder knows.
    pub fn words(&self) -> &Vocabulary {
        &self.words
    }

    /// The numbers that equations may use besides the quantities.
    pub fn constants(&self) -> &[Rational] {
        &self.constants
    }
}

/// A problem's word ids and its equation's token ids.
#[derive(Debug, Clone)]
pub struct Pair {
    words: Vec<usize>,
    /// Between a start and an end token.
    tokens: Vec<usize>,
}

/// A result of the search.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Output {
    /// The tree, if the tokens make one over the problem's quantities. A skeleton has `+` for every operator.
    pub tree: Option<Expr>,
    /// The natural logarithm of the product of its tokens' probabilities.
    pub log_probability: f32,
}

/// A [`Network`] with its vocabularies.
pub struct Translator<N> {
    network: N,
    rules: Rules,
    tables: Tables,
    roles: Vec<Role>,
}

impl<N: Network> Translator<N> {
    /// Builds the network.
    ///
    /// # Errors
    /// As [`Network::build`].
    pub fn build(settings: &N::Settings, tables: Tables, weights: &Weights<'_>) -> Result<Self, Error> {
        let network = N::build(settings, Sizes { words: tables.words.size(), tokens: tables.tokens.size() }, weights)?;
        Ok(Self { network, rules: N::rules(settings), roles: roles(&tables.tokens), tables })
    }

    /// The vocabularies.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The equation that it learns for an example.
    pub fn target(&self, example: &Example) -> Expr {
        example.target(self.rules, &self.tables.constants)
    }

    /// Encodes an example, unless its equation has an unknown token or is too long.
    pub fn encode(&self, example: &Example) -> Option<Pair> {
        let written = self.tables.form.write(&self.target(example));
        let ids: Vec<usize> = written.iter().map(|token| self.tables.tokens.id(token)).collect();
        let fits = ids.len() <= self.tables.longest && !ids.contains(&Vocabulary::UNKNOWN);
        fits.then(|| Pair { words: self.words(example.input()), tokens: [&[EDGE], &ids[..], &[EDGE]].concat() })
    }

    /// The summed cross-entropy of the equations' tokens, as a `[1, 1]` matrix.
    pub fn loss(&self, batch: &[&Pair], pass: &mut Pass) -> Tensor<2> {
        let memory = self.memory(batch.iter().map(|pair| &pair.words), pass);
        let prefixes = Prefixes::new(batch.iter().map(|pair| &pair.tokens[..pair.tokens.len() - 1]).enumerate());
        let next = batch.iter().flat_map(|pair| &pair.tokens[1..]).enumerate();
        let choices = next.map(|(row, &token)| Choice::in_row(row, self.roles.len(), token)).collect();
        choice_loss(self.network.decode(&memory, &prefixes, pass), choices, pass.label_smoothing())
    }

    /// The likeliest outputs for each input, best first. A constrained search ends only on trees that `keep` takes,
    /// given the index of their input.
    pub fn search(&self, inputs: &[&Input], search: &Search, keep: impl Fn(usize, &Expr) -> bool) -> Vec<Vec<Output>> {
        let words: Vec<_> = inputs.iter().map(|input| self.words(input)).collect();
        let memory = self.memory(words.iter(), &mut Pass::inference());
        let grammar = |owner: usize| Grammar { form: self.tables.form, quantities: inputs[owner].quantities().len() };
        let tree = |hypothesis: &Hypothesis<Progress>| self.tree(&hypothesis.tokens[1..], grammar(hypothesis.owner));

        let mut state = None;
        let scores = |live: &[Hypothesis<Progress>]| {
            let prefixes = Prefixes::new(live.iter().map(|hypothesis| (hypothesis.owner, &hypothesis.tokens[..])));
            let inherited = state.take().map(|state| gather(state, live.iter().map(|hypothesis| hypothesis.parent)));
            let scores;
            (scores, state) = self.network.step(&memory, &prefixes, inherited);
            values(scores)
        };
        let advance = |hypothesis: &Hypothesis<Progress>, token: usize| {
            let room = self.tables.longest.min(MAX_LENGTH).checked_sub(hypothesis.tokens.len());
            let room = if token == EDGE { 0 } else { room? };
            if !search.is_constrained() {
                return Some(hypothesis.state);
            }
            let progress = grammar(hypothesis.owner).advance(hypothesis.state, self.roles[token], room)?;
            (token != EDGE || tree(hypothesis).is_some_and(|tree| keep(hypothesis.owner, &tree))).then_some(progress)
        };
        let output = |it: &Hypothesis<Progress>| Output { tree: tree(it), log_probability: it.log_probability };
        let found = beam::search(inputs.len(), search.beam(), scores, advance);
        found.iter().map(|hypotheses| hypotheses.iter().map(output).collect()).collect()
    }

    fn words(&self, input: &Input) -> Vec<usize> {
        input.words().iter().map(|word| self.tables.words.id(word)).collect()
    }

    fn memory<'a>(&self, problems: impl Iterator<Item = &'a Vec<usize>> + Clone, pass: &mut Pass) -> N::Memory {
        let words: Vec<usize> = problems.clone().flatten().copied().collect();
        self.network.encode(&words, Segments::new(problems.map(Vec::len)), pass)
    }

    fn tree(&self, ids: &[usize], grammar: Grammar) -> Option<Expr> {
        let tokens: Vec<&str> = ids.iter().map(|id| self.tables.tokens.words()[id - 1].as_str()).collect();
        grammar.accepts(ids.iter().map(|&id| self.roles[id])).then(|| self.tables.form.read(&tokens))?
    }
}
