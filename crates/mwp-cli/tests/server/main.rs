//! `mwp serve`, through a server that each test starts on a free loopback port.

#![cfg(all(feature = "chinese", feature = "english"))]

mod description_is_true;
mod limits_hold;
mod routes_answer_as_commands_do;
mod server;

const PENCILS: &str = "Mia had 24 pencils. She gave 9 of them away. How many pencils does she have left?";
const PAGES: &str = "一本书有120页，小明看了45页，还剩多少页？";
