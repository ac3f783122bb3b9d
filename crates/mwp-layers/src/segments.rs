use std::ops::Range;

/// Where each sequence of a batch lies among the rows of a matrix.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Segments {
    /// One more than there are sequences.
    offsets: Vec<usize>,
}

impl Segments {
    /// Sequences of these lengths, end to end.
    pub fn new(lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut offsets = vec![0];
        for length in lengths {
            offsets.push(offsets[offsets.len() - 1] + length);
        }
        Self { offsets }
    }

    /// The number of sequences.
    pub fn count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The number of rows in all.
    pub fn rows(&self) -> usize {
        self.offsets[self.count()]
    }

    /// The rows of one sequence.
    pub fn range(&self, sequence: usize) -> Range<usize> {
        self.offsets[sequence]..self.offsets[sequence + 1]
    }

    /// The rows of each sequence.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Range<usize>> + '_ {
        self.offsets.windows(2).map(|pair| pair[0]..pair[1])
    }

    /// Each row's position within its sequence.
    pub fn positions(&self) -> impl Iterator<Item = usize> + '_ {
        self.iter().flat_map(|rows| 0..rows.len())
    }

    /// The last row of each sequence. None may be empty.
    pub fn last_rows(&self) -> impl Iterator<Item = usize> + '_ {
        self.iter().map(|rows| rows.end - 1)
    }
}
