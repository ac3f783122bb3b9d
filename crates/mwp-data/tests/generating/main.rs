//! What the generator promises.

mod labels_are_right;
mod problems_vary;
mod story_files_are_checked;
