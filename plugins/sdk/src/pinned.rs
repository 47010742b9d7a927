//! Running a script that the plugin carries, with typed arguments and a typed value.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::pinned_script::{self, Completion, Invocation};
use crate::types::Element;
use crate::{Error, Result};

/// A script from [`script!`](crate::script), and how to run it.
#[derive(Clone, Copy)]
pub struct Script<'a> {
    /// Its last statement is a function of the arguments and an array of the elements.
    pub source: &'a str,
    /// Scripts that run before it, for the globals that they define.
    pub libraries: &'a [&'a str],
    /// The refs of the elements that it gets.
    pub elements: &'a [&'a str],
    /// The ref of the element that holds its frame. None for the main frame.
    pub frame: Option<&'a str>,
    /// Whether it changes the page, so that the host waits for what it causes.
    pub is_action: bool,
    /// After this long it is stopped.
    pub timeout_ms: u32,
}

/// What a script returned.
pub struct Returned<T> {
    /// With each element as its ref.
    pub value: T,
    /// The elements that are in it.
    pub elements: Vec<Element>,
}

impl<'a> Script<'a> {
    /// One that only reads, in the main frame, for at most 10 seconds.
    pub const fn new(source: &'a str) -> Self {
        Self {
            source,
            libraries: &[],
            elements: &[],
            frame: None,
            is_action: false,
            timeout_ms: 10_000,
        }
    }

    /// Runs it. Pass `()` for no arguments. What it throws is an error.
    pub fn run<T: DeserializeOwned>(&self, arguments: impl Serialize) -> Result<Returned<T>> {
        let owned = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
        let completion = pinned_script::run(&Invocation {
            script: self.source.into(),
            libraries: owned(self.libraries),
            arguments: serde_json::to_string(&arguments)?,
            elements: owned(self.elements),
            frame: self.frame.map(String::from),
            is_action: self.is_action,
            timeout_ms: self.timeout_ms,
        })?;
        match completion {
            Completion::Value(output) => Ok(Returned {
                value: serde_json::from_str(&output.json)?,
                elements: output.elements,
            }),
            Completion::Thrown(message) => Err(Error::failed(format!(
                "The plugin's script threw {}.",
                crate::text::quote(&message)
            ))),
        }
    }
}
