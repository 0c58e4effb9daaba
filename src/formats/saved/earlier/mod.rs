//! The file versions that earlier releases wrote. Each version has frozen types and one step to the
//! next, so a file of any age is converted step by step into today's record.
//!
//! Start with [`read`] in this file, and then follow `v1`, `v2`, `v3` and `to_v4`.

mod to_v4;
mod v1;
mod v2;
mod v3;

use serde::de::DeserializeOwned;

use super::{DecodeError, VERSION, record};
use crate::series::{BowlerId, Id};
use v1::File;

pub struct Migrated {
    pub record: record::Series,
    pub unsure_blinds: Vec<(usize, BowlerId)>,
}

pub fn read(text: &str, version: u64) -> Result<Migrated, DecodeError> {
    let file = match version {
        1 => parse::<v1::Game>(text)?.map(v2::Game::from).map(v3::Game::from),
        2 => parse::<v2::Game>(text)?.map(v3::Game::from),
        3 => parse(text)?,
        newer if newer > VERSION => return Err(DecodeError::Newer(newer)),
        _ => return Err(DecodeError::damaged(format!("there is no format version {version}"))),
    };
    // These versions had no ids. The id is made from the text, so that two computers with copies of
    // one file give it the same id.
    to_v4::series(file, Id::of(text)).map_err(DecodeError::damaged)
}

fn parse<Game: DeserializeOwned>(text: &str) -> Result<File<Game>, DecodeError> {
    serde_json::from_str(text).map_err(DecodeError::damaged)
}
