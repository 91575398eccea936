//! The saved form of a style.

use serde_json::Value;

use super::{StyleRules, Terrain};
use crate::error::Error;
use crate::json::{self, Object, Saved};

/// Styles have had no other form.
const FORMAT_VERSION: i64 = 2;

impl StyleRules {
    /// The saved form, with a newline at its end.
    pub fn to_json(&self) -> String {
        let mut fields = Object::from_iter([("format_version".into(), FORMAT_VERSION.into())]);
        fields.extend(json::fields_of(self));
        format!("{:#}\n", Value::Object(fields))
    }

    /// Reads the saved form. A field that it leaves out has its default.
    pub fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        let defaults = json::fields_of(&Self::default());
        let keys: Vec<&str> =
            defaults.keys().map(String::as_str).chain(["format_version"]).collect();
        let mut fields = Saved::open(bytes, "style", FORMAT_VERSION, &keys)?.into_fields();
        let terrain = fields.shift_remove("terrain").unwrap_or_else(|| Object::new().into());
        let style = Self {
            terrain: json::overlay(&Terrain::default(), terrain, "a style's terrain")?,
            ..json::overlay(&Self::default(), fields.into(), "a style")?
        };
        let faults = style.faults();
        if faults.is_empty() { Ok(style) } else { Err(Error::Settings(faults)) }
    }
}
