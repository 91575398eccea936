//! The range of a number that a user can set. Error messages and Inspector sliders both come from it.

/// The values that one numeric field takes.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The least ordinary value.
    pub min: f64,
    /// The greatest value.
    pub max: f64,
    /// Values below `min` that have a meaning of their own, each with that meaning.
    pub special: &'static [(f64, &'static str)],
}

impl Limit {
    pub(crate) const fn between(min: f64, max: f64) -> Self {
        Self { min, max, special: &[] }
    }

    pub(crate) const fn or(self, special: &'static [(f64, &'static str)]) -> Self {
        Self { special, ..self }
    }

    pub(crate) fn fault(&self, name: &str, value: f64) -> Option<String> {
        let Self { min, max, special } = *self;
        if (min..=max).contains(&value) || special.iter().any(|(allowed, _)| *allowed == value) {
            return None;
        }
        let others: String =
            special.iter().map(|(value, meaning)| format!(", or {value} for {meaning}")).collect();
        Some(format!("{name} ({value}) is out of range: use a number from {min} to {max}{others}"))
    }
}

/// A number among the settings `T`.
pub(crate) struct Field<T> {
    pub name: &'static str,
    pub value: fn(&T) -> f64,
    pub limit: Limit,
}

impl<T> Field<T> {
    pub fn fault(&self, settings: &T) -> Option<String> {
        self.limit.fault(self.name, (self.value)(settings))
    }
}

/// Lists fields as `name: min, max;`, with any special values after `max`.
macro_rules! fields {
    ($($name:ident: $min:expr, $max:expr $(, $special:expr)*;)*) => {
        &[$($crate::limits::Field {
            name: stringify!($name),
            value: |settings| settings.$name as f64,
            limit: $crate::limits::Limit::between($min as f64, $max as f64).or(&[$($special),*]),
        }),*]
    };
}

pub(crate) use fields;

/// The same for the settings that a movement has beyond its released profile.
macro_rules! added_fields {
    ($($name:ident: $min:expr, $max:expr $(, $special:expr)*;)*) => {
        &[$($crate::limits::Field {
            name: stringify!($name),
            value: |movement| movement.added.$name as f64,
            limit: $crate::limits::Limit::between($min as f64, $max as f64).or(&[$($special),*]),
        }),*]
    };
}

pub(crate) use added_fields;
