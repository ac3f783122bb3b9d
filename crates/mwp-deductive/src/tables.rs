use mwp_normalize::Rational;
use serde::{Deserialize, Serialize};

use crate::encoder;

/// What a model takes from its training data, besides weights.
#[derive(Debug, Serialize, Deserialize)]
pub struct Tables {
    pub(crate) constants: Vec<Rational>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) conversions: Vec<Rational>,
    pub(crate) encoder: encoder::Tables,
}
