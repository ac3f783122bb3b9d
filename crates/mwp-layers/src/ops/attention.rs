use std::{borrow::Cow, ops::Range};

use burn::tensor::{Tensor, activation};

use super::{Dropout, Kernel, gather, matrix};
use crate::{
    Pass, Segments,
    cpu::{View, dot, multiply, multiply_small, softmax_rows, vectorized},
};

/// Dot-product attention, which knows for each query the rows that it may look at.
#[derive(Debug, Clone)]
pub struct Attention {
    /// Rows of queries, in order and covering all of them, and the rows of keys that they see.
    blocks: Vec<(Range<usize>, Range<usize>)>,
    causal: bool,
    heads: usize,
    scaled: bool,
    dropout: Option<Dropout>,
    /// The probabilities, `[queries, keys]` for each block and head in turn.
    saved: Vec<f32>,
    /// What dropout multiplies each of those by. Empty without dropout.
    kept: Vec<f32>,
}

impl Attention {
    /// Each row sees its own sequence.
    pub fn within(sequences: &Segments) -> Self {
        Self::over(sequences.iter().map(|rows| (rows.clone(), rows)).collect())
    }

    /// Each row sees its own sequence up to itself.
    pub fn causal(sequences: &Segments) -> Self {
        Self { causal: true, ..Self::within(sequences) }
    }

    /// Query `i` sees the sequence `owners[i]` of the keys.
    pub fn across(owners: impl IntoIterator<Item = usize>, keys: &Segments) -> Self {
        let mut blocks: Vec<(Range<usize>, Range<usize>)> = Vec::new();
        for (query, owner) in owners.into_iter().enumerate() {
            match blocks.last_mut() {
                Some((queries, seen)) if *seen == keys.range(owner) => queries.end = query + 1,
                _ => blocks.push((query..query + 1, keys.range(owner))),
            }
        }
        Self::over(blocks)
    }

    fn over(blocks: Vec<(Range<usize>, Range<usize>)>) -> Self {
        Self { blocks, causal: false, heads: 1, scaled: false, dropout: None, saved: Vec::new(), kept: Vec::new() }
    }

    /// Splits the columns among heads and divides scores by the root of the key size, as Transformers do.
    /// Without this there is one head and no scaling.
    #[must_use]
    pub fn scaled_heads(self, heads: usize) -> Self {
        Self { heads, scaled: true, ..self }
    }

    /// Drops probabilities in a training pass, at a multiple of the recipe's dropout rate.
    #[must_use]
    pub fn with_dropout(&self, factor: f32, pass: &mut Pass) -> Self {
        Self { dropout: pass.next_dropout(factor), ..self.clone() }
    }

    /// `[queries, value width]`, from `[queries, key width]`, `[keys, key width]` and `[keys, value width]`.
    pub fn forward(&self, queries: Tensor<2>, keys: Tensor<2>, values: Tensor<2>) -> Tensor<2> {
        self.clone().apply([queries, keys, values])
    }

    fn scale(&self, key_width: usize) -> f32 {
        if self.scaled { ((key_width / self.heads) as f32).sqrt().recip() } else { 1.0 }
    }

    /// The most queries and the most keys of any block.
    fn padded_size(&self) -> (usize, usize) {
        self.blocks.iter().fold((0, 0), |most, (queries, keys)| (most.0.max(queries.len()), most.1.max(keys.len())))
    }

    /// Dropout's factors, drawn for the padded blocks so that both forms drop the same probabilities.
    fn draw_kept(&self, dropout: Dropout) -> Vec<f32> {
        let (height, width) = self.padded_size();
        let padded = dropout.mask(View::new(&vec![1.0; self.blocks.len() * self.heads * height * width], width));
        let mut kept = Vec::with_capacity(padded.len());
        for ([queries, keys, ..], part) in self.parts(0, 0).zip(padded.chunks_exact(height * width)) {
            part.chunks_exact(width).take(queries.len()).for_each(|row| kept.extend(&row[..keys.len()]));
        }
        kept
    }

    /// Applies dropout to values that lie as the saved probabilities do from `start`.
    fn dropped<'a>(&self, values: &'a [f32], start: usize) -> Cow<'a, [f32]> {
        match self.dropout {
            Some(_) => values.iter().zip(&self.kept[start..]).map(|(value, kept)| value * kept).collect(),
            None => values.into(),
        }
    }

    /// Each block and head: its rows of queries and of keys, and its columns of keys and of values.
    fn parts(&self, key_width: usize, value_width: usize) -> impl Iterator<Item = [Range<usize>; 4]> + '_ {
        let columns = |head: usize, size: usize| head * size..(head + 1) * size;
        let (key_size, value_size) = (key_width / self.heads, value_width / self.heads);
        self.blocks.iter().flat_map(move |(queries, keys)| {
            (0..self.heads).map(move |h| [queries.clone(), keys.clone(), columns(h, key_size), columns(h, value_size)])
        })
    }
}

impl Kernel<3> for Attention {
    fn forward(&mut self, [q, k, v]: [View<'_>; 3]) -> (Vec<f32>, usize) {
        let scale = self.scale(k.cols);
        let mut out = vec![0.0; q.rows * v.cols];
        let mut saved = Vec::with_capacity(
            self.heads * self.blocks.iter().map(|(queries, keys)| queries.len() * keys.len()).sum::<usize>(),
        );
        self.kept = self.dropout.map(|dropout| self.draw_kept(dropout)).unwrap_or_default();
        for [queries, keys, key_cols, value_cols] in self.parts(k.cols, v.cols) {
            let (start, width) = (saved.len(), keys.len());
            saved.resize(start + queries.len() * width, 0.0);
            let scores = &mut saved[start..];
            multiply_small(
                q.part(queries.clone(), key_cols.clone()),
                k.part(keys.clone(), key_cols).t(),
                scores,
                width,
            );
            vectorized!(softmax_rows(scores, width, scale, |row| if self.causal { row + 1 } else { width }));
            let out = &mut out[queries.start * v.cols + value_cols.start..];
            multiply_small(View::new(&self.dropped(scores, start), width), v.part(keys, value_cols), out, v.cols);
        }
        self.saved = saved;
        (out, v.cols)
    }

    fn backward(&self, [q, k, v]: [View<'_>; 3], _: View<'_>, grad: View<'_>, _: [bool; 3]) -> [Vec<f32>; 3] {
        let scale = self.scale(k.cols);
        let [mut dq, mut dk, mut dv] = [q, k, v].map(|input| vec![0.0; input.data.len()]);
        let mut end = 0;
        for [queries, keys, key_cols, value_cols] in self.parts(k.cols, v.cols) {
            let (start, width) = (end, keys.len());
            end += queries.len() * width;
            let probabilities = &self.saved[start..end];
            let grad = grad.part(queries.clone(), value_cols.clone());
            multiply(
                View::new(&self.dropped(probabilities, start), width).t(),
                grad,
                &mut dv[keys.start * v.cols + value_cols.start..],
                v.cols,
            );

            let mut dscores = vec![0.0; probabilities.len()];
            multiply(grad, v.part(keys.clone(), value_cols).t(), &mut dscores, width);
            dscores.iter_mut().zip(self.kept.iter().skip(start)).for_each(|(dscore, kept)| *dscore *= kept);
            vectorized!(for (d, p) in dscores.chunks_exact_mut(width).zip(probabilities.chunks_exact(width)) {
                let mean = dot(d, p);
                for (d, p) in d.iter_mut().zip(p) {
                    *d = scale * p * (*d - mean);
                }
            });
            let dscores = View::new(&dscores, width);
            let (dq, dk) =
                (&mut dq[queries.start * q.cols + key_cols.start..], &mut dk[keys.start * k.cols + key_cols.start..]);
            multiply(dscores, k.part(keys, key_cols.clone()), dq, q.cols);
            multiply(dscores.t(), q.part(queries, key_cols), dk, k.cols);
        }
        [dq, dk, dv]
    }

    /// Pads the blocks to one size, to multiply them all at once.
    fn portable(&self, [q, k, v]: [Tensor<2>; 3]) -> Tensor<2> {
        let (query_rows, key_rows): (Vec<_>, Vec<_>) = self.blocks.iter().cloned().unzip();
        let (blocks, (height, width)) = (self.blocks.len(), self.padded_size());
        // [blocks, heads, length, size]. The padding repeats rows: the mask hides such keys, and such queries are dropped.
        let padded = |x: Tensor<2>, ranges: &[Range<usize>], length: usize| {
            let size = x.dims()[1] / self.heads;
            let rows = ranges.iter().flat_map(|rows| rows.clone().cycle().take(length));
            gather(x, rows).reshape([blocks, length, self.heads, size]).swap_dims(1, 2)
        };
        let mask_height = if self.causal { height } else { 1 };
        let mut mask = Vec::with_capacity(blocks * mask_height * width);
        for (keys, row) in key_rows.iter().flat_map(|keys| (0..mask_height).map(move |row| (keys.len(), row))) {
            let seen = if self.causal { keys.min(row + 1) } else { keys };
            mask.extend((0..width).map(|key| if key < seen { 0.0 } else { -1e9 }));
        }
        let mask = matrix(mask, width, &q.device()).reshape([blocks, 1, mask_height, width]);
        let (scale, value_width) = (self.scale(k.dims()[1]), v.dims()[1]);
        let scores = padded(q, &query_rows, height).matmul(padded(k, &key_rows, width).swap_dims(2, 3)) * scale + mask;
        let mut probabilities = activation::softmax(scores, 3);
        if let Some(dropout) = self.dropout {
            let rows = probabilities.reshape([blocks * self.heads * height, width]);
            probabilities = dropout.portable([rows]).reshape([blocks, self.heads, height, width]);
        }
        let out = probabilities.matmul(padded(v, &key_rows, width));
        let real = query_rows.iter().enumerate().flat_map(|(block, rows)| block * height..block * height + rows.len());
        gather(out.swap_dims(1, 2).reshape([blocks * height, value_width]), real)
    }
}
