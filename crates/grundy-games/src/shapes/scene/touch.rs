//! The clicks that make a move.

use grundy_report::value::{ToValue, Value};

/// What the spots of a [`Touch`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchKind {
    /// Just those that change, in any order.
    Each,
    /// Some that stand for the whole move, in any order.
    Marks,
    /// The stations of a piece, in order.
    Path,
    /// The coins before which a row is cut, in any order.
    Cuts,
}

/// One way to click a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Touch {
    /// What the spots are.
    pub kind: TouchKind,
    /// Their names.
    pub spots: Vec<String>,
}

impl TouchKind {
    /// A touch of this kind.
    pub fn of(self, spots: impl IntoIterator<Item = String>) -> Touch {
        Touch { kind: self, spots: spots.into_iter().collect() }
    }
}

impl ToValue for Touch {
    fn to_value(&self) -> Value {
        let kind = format!("{:?}", self.kind).to_lowercase();
        Value::object([("kind", kind.to_value()), ("spots", self.spots.to_value())])
    }
}
