//! The models of a solver, and which of them serves a text.

use std::sync::{Arc, OnceLock};

use mwp_data::{Language, Numbers, Reader, Tokens};
use mwp_model::{Calibration, Catalog, Error, Guards, ModelFile, Solver};

use crate::SolveError;

pub(crate) struct Loaded {
    pub solver: Box<dyn Solver>,
    pub calibration: Calibration,
    pub guards: Guards,
    pub has_training_twin: Box<dyn Fn(&str) -> bool + Send + Sync>,
}

impl Loaded {
    pub fn new(file: ModelFile, catalog: &Catalog) -> Result<Self, Error> {
        let (solver, calibration, guards) = (catalog.load(&file)?, file.calibration(), file.guards());
        Ok(Self { solver, calibration, guards, has_training_twin: Box::new(move |text| file.has_training_twin(text)) })
    }
}

type Slot = OnceLock<Result<Loaded, SolveError>>;

pub(crate) enum Models {
    /// One model for every text.
    Given(Box<Loaded>),
    Embedded(Box<Embedded>),
}

/// Each is loaded when the first text in its language comes.
pub(crate) struct Embedded {
    catalog: Catalog,
    english: Slot,
    chinese: Slot,
}

/// The embedded model for a language, to fine-tune or to make a member of an ensemble.
///
/// # Errors
/// If this build has none for it.
pub fn embedded_model(language: Language) -> Result<ModelFile, SolveError> {
    let bytes: Result<&[u8], _> = match language {
        #[cfg(feature = "english")]
        Language::English => Ok(mwp_weights_en::MODEL),
        #[cfg(not(feature = "english"))]
        Language::English => Err(SolveError::NoModel { feature: "english" }),
        #[cfg(feature = "chinese")]
        Language::Chinese => Ok(mwp_weights_zh::MODEL),
        #[cfg(not(feature = "chinese"))]
        Language::Chinese => Err(SolveError::NoModel { feature: "chinese" }),
        _ => Err(SolveError::Language),
    };
    ModelFile::from_static(bytes?).map_err(unloadable)
}

fn unloadable(error: Error) -> SolveError {
    SolveError::Model(Arc::new(error))
}

impl Models {
    pub fn embedded(catalog: Catalog) -> Self {
        Self::Embedded(Box::new(Embedded { catalog, english: Slot::new(), chinese: Slot::new() }))
    }

    pub fn choose(&self, language: Language) -> Result<&Loaded, SolveError> {
        let embedded = match self {
            Self::Given(model) => {
                return match model.guards.language {
                    Some(_) if language == Language::Other => Err(SolveError::Language),
                    Some(known) if known != language => Err(SolveError::OtherLanguage { known }),
                    _ => Ok(model),
                };
            }
            Self::Embedded(embedded) => embedded,
        };
        let slot = match language {
            Language::English => &embedded.english,
            Language::Chinese => &embedded.chinese,
            _ => return Err(SolveError::Language),
        };
        let load = || Loaded::new(embedded_model(language)?, &embedded.catalog).map_err(unloadable);
        slot.get_or_init(load).as_ref().map_err(Clone::clone)
    }

    /// Finds the quantities that a model will, without loading an embedded one or a dictionary that it may not need.
    pub fn reader(&self) -> Reader {
        let numbers = match self {
            Self::Given(model) => model.solver.reader().numbers(),
            Self::Embedded(_) => Numbers::School,
        };
        Reader::new(numbers, Tokens::Characters)
    }
}
