//! What the generator promises.

mod labels_are_right;
