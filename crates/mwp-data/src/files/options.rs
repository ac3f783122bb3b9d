//! Settings for files whose layout cannot be detected.

use std::{path::Path, str::FromStr};

use serde::{Deserialize, Serialize};

/// Overrides for what a [`Source`](crate::Source) detects. The default detects everything.
///
/// ```
/// let mut options = mwp_data::ReadOptions::default();
/// options.text_column = Some("Aufgabe".into());
/// let source = mwp_data::Source::file("aufgaben.csv").with_options(options);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
// Experiment records hold the keys in this order.
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format.
    pub format: Option<Format>,
    /// The encoding, by its WHATWG label, such as `gbk` or `big5`.
    pub encoding: Option<String>,
    /// The column or JSON field that holds the problem's text.
    pub text_column: Option<String>,
    /// The column or JSON field that holds the equation.
    pub equation_column: Option<String>,
    /// The column or JSON field that holds the answer.
    pub answer_column: Option<String>,
    /// The column or JSON field that holds the id.
    pub id_column: Option<String>,
    /// The table has no header. Its columns are called `1`, `2`, …, and the text is in `1` unless another is named.
    pub no_header: bool,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// Whether answers have a decimal comma, so that `1,250` is 1.25 and `1.250` is 1250.
    #[serde(rename = "decimal", with = "by_name")]
    pub decimal_comma: Option<bool>,
}

mod by_name {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Mark {
        Point,
        Comma,
    }

    pub fn serialize<S: Serializer>(is_comma: &Option<bool>, serializer: S) -> Result<S::Ok, S::Error> {
        is_comma.map(|is_comma| if is_comma { Mark::Comma } else { Mark::Point }).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<bool>, D::Error> {
        Ok(Option::<Mark>::deserialize(deserializer)?.map(|mark| matches!(mark, Mark::Comma)))
    }
}

/// The layout of a file of problems.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A table whose cells are separated by commas, semicolons, tabs or bars.
    Csv,
    /// A table whose cells are separated by tabs.
    Tsv,
    /// An Excel workbook.
    Xlsx,
    /// Apache Parquet, which needs the feature `parquet`.
    Parquet,
    /// A list of JSON objects, or objects one after another.
    Json,
    /// One JSON object a line.
    #[serde(rename = "jsonl")]
    JsonLines,
    /// One element a problem, as in ASDiv.
    Xml,
    /// One problem a line.
    Text,
}

impl Format {
    /// The format that a file's extension names, before any `.gz`.
    pub fn of_name(path: &Path) -> Option<Self> {
        let is_packed = path.extension()?.eq_ignore_ascii_case("gz");
        let unpacked = if is_packed { Path::new(path.file_stem()?) } else { path };
        unpacked.extension()?.to_str()?.parse().ok()
    }
}

/// A name that is no [`Format`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the formats are csv, tsv, xlsx, parquet, json, jsonl, xml and text")]
#[non_exhaustive]
pub struct UnknownFormat;

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "xlsx" | "xlsm" => Self::Xlsx,
            "parquet" => Self::Parquet,
            "json" => Self::Json,
            "jsonl" | "ndjson" => Self::JsonLines,
            "xml" => Self::Xml,
            "text" | "txt" => Self::Text,
            _ => return Err(UnknownFormat),
        })
    }
}
