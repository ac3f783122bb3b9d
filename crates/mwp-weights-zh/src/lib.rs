//! The Chinese model that [mwp](https://docs.rs/mwp) embeds. This crate's README is its model card.

#![no_std]

/// The model file.
pub static MODEL: &[u8] = include_bytes!("../model.mwp");
