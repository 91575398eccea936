//! What can go wrong. Every message names the thing at fault and the remedy.

use crate::findings::Finding;

/// Why no map, profile or config was handed out.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Settings that no map can be made from, one message for each fault.
    #[error("{}", .0.join("\n"))]
    Settings(Vec<String>),
    /// JSON or the text form could not be read.
    #[error("{0}")]
    Format(String),
    /// The map breaks the guarantee.
    #[error("{}", describe(.0))]
    Unproven(Vec<Finding>),
}

impl Error {
    pub(crate) fn setting(message: impl Into<String>) -> Self {
        Self::Settings(vec![message.into()])
    }

    pub(crate) fn format(message: impl Into<String>) -> Self {
        Self::Format(message.into())
    }
}

fn describe(findings: &[Finding]) -> String {
    const SHOWN: usize = 5;
    let mut lines = vec!["the map breaks the guarantee for its jump_profile:".to_owned()];
    lines.extend(findings.iter().take(SHOWN).map(|finding| format!("- {finding}")));
    if findings.len() > SHOWN {
        lines.push(format!("- and {} more", findings.len() - SHOWN));
    }
    lines.join("\n")
}
