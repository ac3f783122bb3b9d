//! Files that say one thing of each problem: on each line an id, a tab and a value.

use std::{collections::HashMap, fmt::Display, path::Path, str::FromStr};

use mwp_data::read_text_limited;

use crate::outcome::Failure;

const MAX_BYTES: u64 = 64 << 20;

pub fn read_by_id<T: FromStr<Err: Display>>(path: &Path) -> Result<HashMap<String, T>, Failure> {
    let text =
        read_text_limited(path, MAX_BYTES).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']));
    let entry = |(number, line): (usize, &str)| {
        let fault = |cause: &dyn Display| format!("{}, line {number}: {cause}", path.display());
        let (id, value) = line.split_once('\t').ok_or_else(|| fault(&"expected an id, a tab and a value"))?;
        let [id, value] = [id, value].map(|cell| cell.trim().trim_matches('"'));
        Ok((id.to_owned(), value.parse().map_err(|error| fault(&error))?))
    };
    lines.filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#')).map(entry).collect()
}
