//! What the generator promises.

mod chinese_is_told;
mod labels_are_right;
mod problems_vary;
mod story_files_are_checked;
