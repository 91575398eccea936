//! How far a player has come in a campaign.

use serde_json::{Value, json};

use crate::error::Error;
use crate::json;

const VERSION: i64 = 2;
const KEYS: [&str; 4] = ["format_version", "level_index", "levels_finished", "data"];

/// What is saved of a player's game.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// The entry to go on at.
    pub level_index: u32,
    /// How many entries, from the first, the player has got past.
    pub levels_finished: u32,
    /// The game's own, as the text of a JSON object.
    pub data: String,
}

impl Progress {
    /// With a format version.
    pub fn to_json(&self) -> Result<String, Error> {
        let Self { level_index, levels_finished, data } = self;
        let data = json::parse(data.as_bytes())?;
        let document = json!({
            "format_version": VERSION, "level_index": level_index, "levels_finished": levels_finished, "data": data,
        });
        Ok(format!("{document:#}\n"))
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    pub fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        let mut fields = json::Saved::open(bytes, "campaign's progress", VERSION, &KEYS)?;
        Ok(Self {
            level_index: fields.required("level_index")?,
            levels_finished: fields.required("levels_finished")?,
            data: Value::Object(fields.optional("data")?).to_string(),
        })
    }
}
