//! The network that scores steps and updates pools.

use itertools::Itertools;
use mwp_model::{
    Error, Input,
    layers::{
        Activation, Attention, Cell, Embedding, LayerNorm, Linear, Pass, Rnn, Segments, Tensor, Weights, gather,
        sum_rows,
    },
};

use crate::{
    Settings,
    clues::{self, MEMBER_CLUES, PAIR_CLUES},
    encoder::Encoding,
    step::{ACTION_COUNT, OPTIONS, Pairs, Step},
};

pub const HEADS: usize = 4;
/// Dropout within pools, as a multiple of the recipe's rate.
const POOL_DROPOUT: f32 = 0.6;

/// The numbers at hand in one derivation of one problem.
#[derive(Debug, Clone)]
pub struct Pool {
    pub owner: usize,
    pub values: Vec<f64>,
    /// Whether the network is kept from seeing the values.
    blind: bool,
}

impl Pool {
    fn seen(&self, member: usize) -> Option<f64> {
        (!self.blind).then(|| self.values[member])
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
}

/// Every pair of every pool.
pub struct Scored {
    /// `[pairs, OPTIONS]`
    pub scores: Tensor<2>,
    pub pairs: Segments,
    /// `[pairs, hidden]`
    hidden: Tensor<2>,
}

pub struct Reasoner {
    pub pairs: Pairs,
    constants: Vec<f64>,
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
        constants: Vec<f64>,
    ) -> Result<Self, Error> {
        let &Settings { width, hidden, .. } = settings;
        Error::require(width.is_multiple_of(HEADS), "width", "it must be a multiple of 4")?;
        let linear = |name: &str, inputs, outputs| Linear::new(&weights.at(name), inputs, outputs);
        let table =
            |name: &str, entries, width, deviation| Embedding::new(&weights.at(name), entries, width, deviation);
        Ok(Self {
            pairs: Pairs { constants: constants.len() },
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
            output: linear("output", hidden, OPTIONS)?,
            result: linear("result", hidden, ACTION_COUNT * width)?,
            roles: table("roles", 4, width, 0.5)?,
            update: Rnn::new(&weights.at("update"), Cell::Gru, width, width)?,
            constants,
        })
    }

    /// One pool for each problem, of the constants and its quantities.
    pub fn start(&self, inputs: &[&Input], text: Encoding, pass: &mut Pass) -> (Memory, Pools) {
        let [keys, values] = [&self.key, &self.value].map(|linear| linear.forward(text.tokens.clone(), pass));
        let memory = Memory { problems: text.problems, keys, values };
        let pool = |(owner, input): (usize, &&Input)| {
            let quantities = input.quantities().iter().map(|quantity| quantity.written().to_f64());
            Pool {
                owner,
                values: self.constants.iter().copied().chain(quantities).collect(),
                blind: pass.drops(self.blindness),
            }
        };
        let pools = inputs.iter().enumerate().map(pool).collect_vec();

        let (fixed, first) = (1 + self.constants.len(), self.constants.len());
        let clues = pools.iter().flat_map(|pool| (first..pool.values.len()).map(|it| clues::of_member(pool.seen(it))));
        let quantities = self.quantity.forward(gather(text.tokens, text.quantities), pass); // [quantities, width]
        let parts = vec![self.fixed.forward(0..fixed, pass), quantities + self.member_clues.forward(clues, pass)];
        let own = Segments::new(inputs.iter().map(|input| input.quantities().len()));
        let order = own.iter().flat_map(|own| (0..fixed).chain(own.start + fixed..own.end + fixed));
        let rows = Pools::rows(&pools);
        let owners = rows.iter().enumerate().flat_map(|(owner, rows)| rows.map(move |_| owner));
        let vectors = self.consult(&memory, gather(Tensor::cat(parts, 0), order), owners, &self.norms[0], pass);
        (memory, Pools { pools, vectors, rows })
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

    pub fn score(&self, pools: &Pools, pass: &mut Pass) -> Scored {
        let vectors = pass.scaled_dropout(pools.vectors.clone(), POOL_DROPOUT);
        let of_pool = |(index, pool): (usize, &Pool)| self.pairs.of(pool.values.len()).map(move |(a, b)| (index, a, b));
        let pairs = pools.pools.iter().enumerate().flat_map(of_pool).collect_vec();
        let earlier = gather(vectors.clone(), pairs.iter().map(|&(pool, a, _)| pools.row(pool, a)));
        let later = gather(vectors.clone(), pairs.iter().map(|&(pool, _, b)| pools.row(pool, b)));
        let products = self.product.forward(earlier * later, pass); // [pairs, hidden]

        // The rest of the layer is linear in single members, so it is computed for each member and not each pair.
        let (rows, hidden) = (pools.rows.rows(), products.dims()[1]);
        let sides = self.sides.forward(vectors.clone(), pass).reshape([2 * rows, hidden]);
        let sought = self.sought.forward(gather(vectors, pools.rows.iter().map(|rows| rows.start)), pass);
        let terms = Tensor::cat(vec![self.pair_clues.forward(0..PAIR_CLUES, pass), sides, sought], 0);
        let groups = pairs.iter().map(|&(index, a, b)| {
            let pool = &pools.pools[index];
            let own = [2 * pools.row(index, a), 2 * pools.row(index, b) + 1, 2 * rows + index];
            clues::of_pair(pool.seen(a).zip(pool.seen(b))).into_iter().chain(own.map(|row| PAIR_CLUES + row))
        });
        let hidden = Activation::Relu.forward(products + sum_rows(terms, groups));
        let scores = self.output.forward(pass.scaled_dropout(hidden.clone(), POOL_DROPOUT), pass);
        Scored {
            scores,
            pairs: Segments::new(pools.pools.iter().map(|pool| self.pairs.count(pool.values.len()))),
            hidden,
        }
    }

    /// The pools that follow from steps, each taken in the pool with the given index. There must be one at least.
    pub fn advance(
        &self,
        memory: &Memory,
        pools: &Pools,
        scored: Scored,
        steps: &[(usize, Step)],
        pass: &mut Pass,
    ) -> Pools {
        let grow = |&(index, step): &(usize, Step)| {
            let mut pool = pools.pools[index].clone();
            pool.values.push(step.value(&pool.values));
            pool
        };
        let next = steps.iter().map(grow).collect_vec();
        let chosen = gather(
            scored.hidden,
            steps.iter().map(|&(it, step)| scored.pairs.range(it).start + self.pairs.index(step)),
        );
        let by_action =
            self.result.forward(chosen, pass).reshape([steps.len() * ACTION_COUNT, pools.vectors.dims()[1]]);
        let results =
            gather(by_action, steps.iter().enumerate().map(|(row, (_, step))| row * ACTION_COUNT + step.action()));
        let clues =
            self.member_clues.forward(next.iter().map(|pool| clues::of_member(pool.seen(pool.values.len() - 1))), pass);
        let owners = next.iter().map(|pool| pool.owner);
        let results = self.consult(memory, results + clues, owners, &self.norms[1], pass); // [steps, width]

        let old = Segments::new(steps.iter().map(|&(index, _)| pools.rows.range(index).len()));
        let news = steps.iter().zip(old.iter()).enumerate().flat_map(|(result, (&(_, step), rows))| {
            let role = move |row| usize::from(row == 1 + step.left) + 2 * usize::from(row == 1 + step.right);
            (0..rows.len()).map(move |row| [result, steps.len() + role(row)])
        });
        let news = sum_rows(Tensor::cat(vec![results.clone(), self.roles.forward(0..4, pass)], 0), news);
        let before = gather(pools.vectors.clone(), steps.iter().flat_map(|&(index, _)| pools.rows.range(index)));
        let (_, updated) = self.update.forward(news, &Segments::new(vec![1; old.rows()]), Some(before), pass);
        let order = old.iter().enumerate().flat_map(|(result, rows)| rows.chain([old.rows() + result]));
        Pools { vectors: gather(Tensor::cat(vec![updated, results], 0), order), rows: Pools::rows(&next), pools: next }
    }
}
