use std::ops::Range;

/// A borrowed matrix: part of a row-major one, or its transpose.
#[derive(Debug, Clone, Copy)]
pub struct View<'a> {
    pub data: &'a [f32],
    pub rows: usize,
    pub cols: usize,
    /// The distance between stored lines: rows, or columns when transposed.
    pub stride: usize,
    pub transposed: bool,
}

impl<'a> View<'a> {
    pub fn new(data: &'a [f32], cols: usize) -> Self {
        Self { data, rows: data.len() / cols, cols, stride: cols, transposed: false }
    }

    pub fn t(self) -> Self {
        Self { rows: self.cols, cols: self.rows, transposed: !self.transposed, ..self }
    }

    pub fn part(self, rows: Range<usize>, cols: Range<usize>) -> Self {
        let (line, offset) = if self.transposed { (cols.start, rows.start) } else { (rows.start, cols.start) };
        Self { data: &self.data[line * self.stride + offset..], rows: rows.len(), cols: cols.len(), ..self }
    }

    pub fn lines(self) -> impl ExactSizeIterator<Item = &'a [f32]> {
        (0..if self.transposed { self.cols } else { self.rows }).map(move |index| self.line(index))
    }

    /// A stored line: a row, or a column when transposed.
    #[inline(always)]
    pub fn line(&self, index: usize) -> &'a [f32] {
        &self.data[index * self.stride..][..if self.transposed { self.rows } else { self.cols }]
    }
}
