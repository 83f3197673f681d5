//! The answer to any verb: typed fields for programs, and text for people.

use std::fmt;

#[cfg(feature = "figures")]
use crate::figure::Figure;
use crate::prose::Prose;
use crate::value::{ToValue, Value};

/// An answer. Its `Display` is the text for people.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    fields: Value,
    /// The text for people, to be written to.
    pub prose: Prose,
    #[cfg(feature = "figures")]
    figure: Option<Box<Figure>>,
}

impl Default for Report {
    fn default() -> Self {
        Self {
            fields: Value::Object(Vec::new()),
            prose: Prose::default(),
            #[cfg(feature = "figures")]
            figure: None,
        }
    }
}

impl Report {
    /// One object, whose `Display` is what `--json` prints.
    pub fn fields(&self) -> &Value {
        &self.fields
    }

    /// The text for people, the answer first.
    pub fn prose(&self) -> &Prose {
        &self.prose
    }

    /// The picture, which every answer to `plot` has.
    #[cfg(feature = "figures")]
    pub fn figure(&self) -> Option<&Figure> {
        self.figure.as_deref()
    }

    /// The fields, in the order in which they were set.
    pub fn into_fields(self) -> Vec<(String, Value)> {
        if let Value::Object(fields) = self.fields { fields } else { Vec::new() }
    }

    /// Gives the report a picture, in place of any earlier one.
    #[cfg(feature = "figures")]
    pub fn show(&mut self, figure: Figure) {
        self.figure = Some(Box::new(figure));
    }

    /// Adds a field after the others. The name must be new.
    pub fn set(&mut self, name: &str, value: impl ToValue) -> &mut Self {
        self.put(name, value.to_value())
    }

    /// Like [`set`](Self::set), without a copy.
    pub fn put(&mut self, name: &str, value: Value) -> &mut Self {
        if let Value::Object(fields) = &mut self.fields {
            fields.push((name.into(), value));
        }
        self
    }

    /// Like [`set`](Self::set), but `None` leaves the field out, as for what is out of reach.
    pub fn set_if_known(&mut self, name: &str, value: Option<impl ToValue>) -> &mut Self {
        match value {
            Some(value) => self.set(name, value),
            None => self,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.prose.fmt(f)
    }
}
