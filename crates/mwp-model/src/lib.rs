//! Solver and model traits, training, evaluation and the model file of mwp.
