//! The `mwp data` commands.
