//! Reads JSON as people and their editors save it, and says which key is at fault.

mod reader;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::Error;
use reader::{Mismatch, Reader};

/// Below this, two names share only letters by chance.
const LEAST_LIKENESS: f64 = 0.7;

pub(crate) type Object = Map<String, Value>;

/// Parses UTF-8 or UTF-16 with or without a byte order mark, and reads `120.0` as `120`.
pub(crate) fn parse(bytes: &[u8]) -> Result<Value, Error> {
    let text =
        decode(bytes).ok_or_else(|| Error::format("the JSON is not text: save it as UTF-8"))?;
    let mut value = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
        Error::format(format!("the JSON is broken ({error}): mend it there, or save it again"))
    })?;
    make_whole(&mut value);
    Ok(value)
}

fn decode(bytes: &[u8]) -> Option<String> {
    let unit = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return String::from_utf8(bytes.to_vec()).ok(),
    };
    String::from_utf16(&bytes.as_chunks().0.iter().map(|pair| unit(*pair)).collect::<Vec<_>>()).ok()
}

/// Godot's JSON class writes every number as a float.
fn make_whole(value: &mut Value) {
    match value {
        Value::Number(number) => {
            if let Some(float) =
                number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < 1e15)
            {
                *number = (float as i64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {}
    }
}

/// The value as an object that has only `known` keys. `what` is its name in messages.
pub(crate) fn object(value: Value, known: &[&str], what: &str) -> Result<Object, Error> {
    let Value::Object(fields) = value else {
        return Err(Error::format(format!(
            "{what} must be a JSON object: write its fields between {{ and }}"
        )));
    };
    let Some(unknown) = fields.keys().find(|key| !known.contains(&key.as_str())) else {
        return Ok(fields);
    };
    Err(Error::format(format!("{what} has no field {unknown:?}: {}", suggestion(unknown, known))))
}

/// The known name that is most like a misspelt one, or all of them if none is like it.
pub(crate) fn suggestion(unknown: &str, known: &[&str]) -> String {
    let typed: String = unknown.to_lowercase().chars().take(64).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, name);
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) >= LEAST_LIKENESS => {
            format!("did you mean {nearest:?}?")
        }
        _ => format!("use one of {}", known.join(", ")),
    }
}

/// Reads one key's value, and names the key if it is of the wrong kind.
pub(crate) fn typed<T: DeserializeOwned>(key: &str, value: Value) -> Result<T, Error> {
    T::deserialize(Reader(value)).map_err(|mismatch| {
        let remedy = match &mismatch {
            Mismatch::UnknownName { name, known } if !known.is_empty() => suggestion(name, known),
            Mismatch::NotAName { known, .. } => format!("use one of {}", known.join(", ")),
            _ => "correct its value".into(),
        };
        Error::format(format!("{key} can't be read ({mismatch}): {remedy}"))
    })
}

/// A struct's fields by their names.
pub(crate) fn fields_of(settings: &impl Serialize) -> Object {
    match serde_json::to_value(settings) {
        Ok(Value::Object(fields)) => fields,
        _ => Object::new(),
    }
}

/// `base` with the fields of a JSON object put over it.
pub(crate) fn overlay<T: Serialize + DeserializeOwned>(
    base: &T,
    value: Value,
    what: &str,
) -> Result<T, Error> {
    let mut merged = fields_of(base);
    let known: Vec<&str> = merged.keys().map(String::as_str).collect();
    for (key, field) in object(value, &known, what)? {
        // Reading each field alone finds the one at fault, which serde's error does not name.
        typed::<T>(&key, Value::Object(Object::from_iter([(key.clone(), field.clone())])))?;
        merged.insert(key, field);
    }
    typed(what, Value::Object(merged))
}

/// The fields of a document that Foothold saved with a format version.
pub(crate) struct Saved {
    fields: Object,
    what: &'static str,
}

impl Saved {
    pub fn open(
        bytes: &[u8],
        what: &'static str,
        newest: i64,
        keys: &[&str],
    ) -> Result<Self, Error> {
        Self::of(parse(bytes)?, what, newest, keys)
    }

    pub fn of(
        document: Value,
        what: &'static str,
        newest: i64,
        keys: &[&str],
    ) -> Result<Self, Error> {
        // A later format may have keys that this release does not know, so the version comes first.
        if let Some(version) =
            document["format_version"].as_i64().filter(|version| !(1..=newest).contains(version))
        {
            return Err(Error::format(format!(
                "format_version is {version}, and this release of Foothold reads up to version {newest}: update Foothold to open this {what}"
            )));
        }
        let names = || document.as_object().into_iter().flat_map(Object::keys);
        let foreign: Vec<&String> = names().filter(|name| !keys.contains(&name.as_str())).collect();
        if foreign.len() > 2 && 2 * foreign.len() >= names().count() {
            return Err(Error::format(format!(
                "the JSON is no {what}, since it has {:?} and {:?}: use JSON that Foothold saved as a {what}",
                foreign[0], foreign[1]
            )));
        }
        let mut saved = Self { fields: object(document, keys, &format!("a {what}"))?, what };
        saved.required::<i64>("format_version")?;
        Ok(saved)
    }

    /// Those that have not been read yet.
    pub fn into_fields(self) -> Object {
        self.fields
    }

    pub fn has(&self, key: &str) -> bool {
        self.fields.contains_key(key)
    }

    pub fn required<T: DeserializeOwned>(&mut self, key: &str) -> Result<T, Error> {
        let what = self.what;
        let missing = || {
            Error::format(format!(
                "the {what} has no {key}: use JSON that Foothold saved as a {what}"
            ))
        };
        typed(key, self.fields.remove(key).ok_or_else(missing)?)
    }

    pub fn optional<T: DeserializeOwned + Default>(&mut self, key: &str) -> Result<T, Error> {
        self.fields.remove(key).map_or_else(|| Ok(T::default()), |value| typed(key, value))
    }
}
