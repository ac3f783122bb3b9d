//! The network that scores steps and updates pools.

use itertools::Itertools;
use mwp_model::{
    Error, Input,
    layers::{
        Activation, Attention, Cell, Embedding, LayerNorm, Linear, Pass, Rnn, Segments, Tensor, Weights, gather,
        sum_rows,
    },
};

use mwp_normalize::Rational;

use crate::{
    Settings,
    clues::{self, MEMBER_CLUES, PAIR_CLUES},
    encoder::Encoding,
    school::School,
    step::{ARITHMETIC_ACTIONS, Pairs, Step},
    ties::{Tied, Ties},
};

pub const HEADS: usize = 4;
/// Dropout within pools, as a multiple of the recipe's rate.
const POOL_DROPOUT: f32 = 0.6;

/// The numbers at hand in one derivation of one problem.
#[derive(Debug, Clone)]
pub struct Pool {
    pub owner: usize,
    pub values: Vec<f64>,
    /// For each member, the quantities whose ties it has. A result takes that of each operand that has just one.
    sources: Vec<[Option<usize>; 2]>,
    /// Whether the network is kept from seeing the values.
    blind: bool,
}

impl Pool {
    fn seen(&self, member: usize) -> Option<f64> {
        (!self.blind).then(|| self.values[member])
    }

    fn after(&self, step: Step, value: f64) -> Self {
        let quantity = |member: usize| self.sources[member][0].filter(|_| self.sources[member][1].is_none());
        let mut next = self.clone();
        next.values.push(value);
        next.sources.push(match (quantity(step.left), quantity(step.right)) {
            (None, only) => [only, None],
            both => both.into(),
        });
        next
    }

    /// The rows of the ties between two members.
    fn ties(&self, a: usize, b: usize, tied: &Tied) -> impl Iterator<Item = usize> {
        let [a, b] = [a, b].map(|member| self.sources[member].into_iter().flatten());
        a.cartesian_product(b).filter_map(|(a, b)| tied.row(self.owner, a, b))
    }
}

/// Pools and their vectors.
pub struct Pools {
    pub pools: Vec<Pool>,
    /// `[rows, width]`: for each pool a vector of what is still sought, then one for each member.
    vectors: Tensor<2>,
    rows: Segments,
}

impl Pools {
    fn rows(pools: &[Pool]) -> Segments {
        Segments::new(pools.iter().map(|pool| 1 + pool.values.len()))
    }

    fn row(&self, pool: usize, member: usize) -> usize {
        self.rows.range(pool).start + 1 + member
    }
}

/// The texts as pools consult them.
pub struct Memory {
    problems: Segments,
    /// `[tokens, width]`, both.
    keys: Tensor<2>,
    values: Tensor<2>,
    tied: Option<Tied>,
}

/// Every pair of every pool.
pub struct Scored {
    /// `[pairs, options]`
    pub scores: Tensor<2>,
    pub pairs: Segments,
    /// `[pairs, hidden]`
    pub hidden: Tensor<2>,
}

pub struct Reasoner {
    pub pairs: Pairs,
    pub school: Option<School>,
    constants: Vec<Rational>,
    blindness: f32,
    /// What is sought at first, then the constants.
    fixed: Embedding,
    quantity: Linear,
    member_clues: Embedding,
    key: Linear,
    value: Linear,
    query: Linear,
    found: Linear,
    norms: [LayerNorm; 2],
    /// A member's part in a pair: as the earlier one, and as the later.
    sides: Linear,
    sought: Linear,
    product: Linear,
    pair_clues: Embedding,
    ties: Option<Ties>,
    output: Linear,
    result: Linear,
    /// Whether a member was a step's left operand, its right one, both or neither.
    roles: Embedding,
    update: Rnn,
}

impl Reasoner {
    pub fn new(
        weights: &Weights<'_>,
        settings: &Settings,
        text_width: usize,
        constants: Vec<Rational>,
        conversions: Vec<Rational>,
    ) -> Result<Self, Error> {
        let &Settings { width, hidden, .. } = settings;
        Error::require(width.is_multiple_of(HEADS), "width", "it must be a multiple of 4")?;
        let linear = |name: &str, inputs, outputs| Linear::new(&weights.at(name), inputs, outputs);
        let table =
            |name: &str, entries, width, deviation| Embedding::new(&weights.at(name), entries, width, deviation);
        let pairs = Pairs { constants: constants.len(), is_school: settings.school };
        let school = settings.school.then(|| School::new(&weights.at("school"), settings, text_width, conversions));
        Ok(Self {
            pairs,
            school: school.transpose()?,
            blindness: settings.blindness,
            fixed: table("fixed", 1 + constants.len(), width, 0.7)?,
            quantity: linear("quantity", text_width, width)?,
            member_clues: table("member_clues", MEMBER_CLUES, width, 0.1)?,
            key: linear("key", text_width, width)?,
            value: linear("value", text_width, width)?,
            query: linear("query", width, width)?,
            found: linear("found", width, width)?,
            norms: [LayerNorm::new(&weights.at("norm.0"), width)?, LayerNorm::new(&weights.at("norm.1"), width)?],
            sides: linear("sides", width, hidden.saturating_mul(2))?,
            sought: linear("sought", width, hidden)?,
            product: linear("product", width, hidden)?,
            pair_clues: table("pair_clues", PAIR_CLUES, hidden, 0.1)?,
            ties: settings.ties.then(|| Ties::new(&weights.at("ties"), width, hidden)).transpose()?,
            output: linear("output", hidden, pairs.options())?,
            result: linear("result", hidden, ARITHMETIC_ACTIONS * width)?,
            roles: table("roles", 4, width, 0.5)?,
            update: Rnn::new(&weights.at("update"), Cell::Gru, width, width)?,
            constants,
        })
    }

    /// The members of a problem's pool that come before its quantities.
    pub fn numbers(&self, input: &Input) -> Vec<Rational> {
        let conversions = input.conversions().iter().filter(|_| self.school.is_some());
        self.constants.iter().chain(conversions.map(|conversion| conversion.value())).cloned().collect()
    }

    /// One pool for each problem, of the constants, its conversions and its quantities.
    pub fn start(&self, inputs: &[&Input], text: &Encoding, pass: &mut Pass) -> (Memory, Pools) {
        let [keys, values] = [&self.key, &self.value].map(|linear| linear.forward(text.tokens.clone(), pass));
        let tied = self.ties.as_ref().and_then(|ties| ties.forward(inputs, text, keys.clone(), pass));
        let memory = Memory { problems: text.problems.clone(), keys, values, tied };
        let pool = |(owner, input): (usize, &&Input)| {
            let numbers = self.numbers(input);
            let sources = numbers.iter().map(|_| None).chain((0..input.quantities().len()).map(Some));
            Pool {
                owner,
                values: numbers.iter().chain(&input.operands()).map(Rational::to_f64).collect(),
                sources: sources.map(|quantity| [quantity, None]).collect(),
                blind: pass.drops(self.blindness),
            }
        };
        let pools = inputs.iter().enumerate().map(pool).collect_vec();

        let own = Segments::new(inputs.iter().map(|input| input.quantities().len()));
        let members =
            pools.iter().zip(own.iter()).map(|(pool, own)| (pool, pool.values.len() - own.len()..pool.values.len()));
        let clues = members.flat_map(|(pool, members)| members.map(|member| clues::of_member(pool.seen(member))));
        let quantities = self.quantity.forward(gather(text.tokens.clone(), text.quantities.iter().copied()), pass);
        let quantities = quantities + self.member_clues.forward(clues, pass); // [quantities, width]
        let conversions = self.school.as_ref().and_then(|school| school.conversions(inputs, text, pass));
        let fixed = 1 + self.constants.len();
        let parts = [self.fixed.forward(0..fixed, pass), quantities].into_iter().chain(conversions);

        let offered =
            Segments::new(pools.iter().zip(own.iter()).map(|(pool, own)| 1 + pool.values.len() - fixed - own.len()));
        let shifted = |rows: std::ops::Range<usize>, by: usize| rows.start + by..rows.end + by;
        let order = own.iter().zip(offered.iter());
        let order = order.flat_map(|(mine, offered)| {
            (0..fixed).chain(shifted(offered, fixed + own.rows())).chain(shifted(mine, fixed))
        });
        let vectors = gather(Tensor::cat(parts.collect(), 0), order); // [rows, width]
        let rows = Pools::rows(&pools);
        let owners = rows.iter().enumerate().flat_map(|(owner, rows)| rows.map(move |_| owner));
        let vectors = self.consult(&memory, vectors, owners, &self.norms[0], pass);
        (memory, Pools { pools, vectors, rows })
    }

    /// [`School::name_edges`] for some members, each given with the index of its pool, and the run of each one's text.
    pub fn name_edges(
        &self,
        memory: &Memory,
        pools: &Pools,
        members: &[(usize, usize)],
        pass: &mut Pass,
    ) -> Option<(Tensor<2>, Segments)> {
        let school = self.school.as_ref().filter(|_| !members.is_empty())?;
        let texts = members.iter().map(|&(pool, _)| memory.problems.range(pools.pools[pool].owner));
        let runs = Segments::new(texts.clone().map(|rows| rows.len()));
        let vectors = gather(pools.vectors.clone(), members.iter().map(|&(pool, member)| pools.row(pool, member)));
        Some((school.name_edges(vectors, gather(memory.keys.clone(), texts.flatten()), &runs, pass), runs))
    }

    /// Lets each row of `[rows, width]` attend to its problem's text.
    fn consult(
        &self,
        memory: &Memory,
        x: Tensor<2>,
        owners: impl Iterator<Item = usize>,
        norm: &LayerNorm,
        pass: &mut Pass,
    ) -> Tensor<2> {
        let attention = Attention::across(owners, &memory.problems).scaled_heads(HEADS);
        let context =
            attention.forward(self.query.forward(x.clone(), pass), memory.keys.clone(), memory.values.clone());
        norm.forward(self.found.forward(context, pass) + x, pass)
    }

    pub fn score(&self, memory: &Memory, pools: &Pools, pass: &mut Pass) -> Scored {
        let vectors = pass.scaled_dropout(pools.vectors.clone(), POOL_DROPOUT);
        // The row for refusals pairs what is sought with itself.
        let of_pool = |(index, pool): (usize, &Pool)| {
            let sought = pools.rows.range(index).start;
            let rows =
                move |pair: Option<(usize, usize)>| pair.map_or([sought; 2], |(a, b)| [sought + 1 + a, sought + 1 + b]);
            self.pairs.of(pool.values.len()).map(move |pair| (index, pair, rows(pair)))
        };
        let pairs = pools.pools.iter().enumerate().flat_map(of_pool).collect_vec();
        let earlier = gather(vectors.clone(), pairs.iter().map(|(.., rows)| rows[0]));
        let later = gather(vectors.clone(), pairs.iter().map(|(.., rows)| rows[1]));
        let products = self.product.forward(earlier * later, pass); // [pairs, hidden]

        // The rest of the layer is linear in single members, so it is computed for each member and not each pair.
        let (rows, hidden) = (pools.rows.rows(), products.dims()[1]);
        let sides = self.sides.forward(vectors.clone(), pass).reshape([2 * rows, hidden]);
        let sought = self.sought.forward(gather(vectors, pools.rows.iter().map(|rows| rows.start)), pass);
        let terms = [self.pair_clues.forward(0..PAIR_CLUES, pass), sides, sought].into_iter();
        let terms = Tensor::cat(terms.chain(memory.tied.as_ref().map(|tied| tied.vectors.clone())).collect(), 0);
        let groups = pairs.iter().map(|&(index, pair, [earlier, later])| {
            let pool = &pools.pools[index];
            let ties = pair.zip(memory.tied.as_ref()).into_iter().flat_map(|((a, b), tied)| pool.ties(a, b, tied));
            let own = [2 * earlier, 2 * later + 1, 2 * rows + index].into_iter();
            let own = own.chain(ties.map(|row| 2 * rows + pools.pools.len() + row));
            clues::of_pair(pair.and_then(|(a, b)| pool.seen(a).zip(pool.seen(b))))
                .into_iter()
                .chain(own.map(|row| PAIR_CLUES + row))
        });
        let hidden = Activation::Relu.forward(products + sum_rows(terms, groups));
        let scores = self.output.forward(pass.scaled_dropout(hidden.clone(), POOL_DROPOUT), pass);
        Scored {
            scores,
            pairs: Segments::new(pools.pools.iter().map(|pool| self.pairs.count(pool.values.len()))),
            hidden,
        }
    }

    /// The pools that follow from steps, each with the index of its pool and with its value. There must be one at least.
    pub fn advance(
        &self,
        memory: &Memory,
        pools: &Pools,
        scored: Scored,
        steps: &[(usize, Step, f64)],
        pass: &mut Pass,
    ) -> Pools {
        let next = steps.iter().map(|&(index, step, value)| pools.pools[index].after(step, value)).collect_vec();
        let chosen = gather(
            scored.hidden,
            steps.iter().map(|&(it, step, _)| scored.pairs.range(it).start + self.pairs.index(step)),
        );
        let by_action =
            self.result.forward(chosen, pass).reshape([steps.len() * ARITHMETIC_ACTIONS, pools.vectors.dims()[1]]);
        let own =
            steps.iter().enumerate().map(|(row, (_, step, _))| row * ARITHMETIC_ACTIONS + step.arithmetic_action());
        let actions = self.school.as_ref().map(|school| school.actions(steps.iter().map(|it| it.1), pass));
        let results = actions.into_iter().fold(gather(by_action, own), |results, actions| results + actions);
        let clues =
            self.member_clues.forward(next.iter().map(|pool| clues::of_member(pool.seen(pool.values.len() - 1))), pass);
        let owners = next.iter().map(|pool| pool.owner);
        let results = self.consult(memory, results + clues, owners, &self.norms[1], pass); // [steps, width]

        let old = Segments::new(steps.iter().map(|&(index, ..)| pools.rows.range(index).len()));
        let news = steps.iter().zip(old.iter()).enumerate().flat_map(|(result, (&(_, step, _), rows))| {
            let role = move |row| usize::from(row == 1 + step.left) + 2 * usize::from(row == 1 + step.right);
            (0..rows.len()).map(move |row| [result, steps.len() + role(row)])
        });
        let news = sum_rows(Tensor::cat(vec![results.clone(), self.roles.forward(0..4, pass)], 0), news);
        let before = gather(pools.vectors.clone(), steps.iter().flat_map(|&(index, ..)| pools.rows.range(index)));
        let (_, updated) = self.update.forward(news, &Segments::new(vec![1; old.rows()]), Some(before), pass);
        let order = old.iter().enumerate().flat_map(|(result, rows)| rows.chain([old.rows() + result]));
        Pools { vectors: gather(Tensor::cat(vec![updated, results], 0), order), rows: Pools::rows(&next), pools: next }
    }
}
