//! What English words say of units, and how a question becomes a statement.

pub mod nouns;
pub mod question;
pub mod sentence;
mod verbs;

pub const AUXILIARIES: &str = "is are was were do does did has have had can could will would should must might may 's";
pub const DETERMINERS: &str = "the a an each every his her their its this that these those one all both my our your";
pub const PRONOUNS: &str = "he she they we i you it";
pub const PREPOSITIONS: &str = "in on at to for from with without into onto during per by of over under among between \
    around after before than as inside outside near through across within";
const OTHER_FUNCTION_WORDS: &str = "and or but so if then when while because which who what how not there also only just \
    still already later now next them him us me it left today yesterday tomorrow altogether together away off out up down back \
    apiece long wide tall high deep thick old ago more less fewer total be been being some any no very too instead respectively";

pub fn is_function_word(word: &str) -> bool {
    let lists = [AUXILIARIES, DETERMINERS, PRONOUNS, PREPOSITIONS, OTHER_FUNCTION_WORDS];
    !word.starts_with(char::is_alphabetic) || lists.iter().any(|list| mwp_number::folded::is_among(word, list))
}
