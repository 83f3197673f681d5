//! The operators that a typed game may apply to values.

use grundy_core::values::canonical::{Value, Values};
use grundy_core::{Budget, Result, Side, refuse};

/// Each works on the canonical forms of its arguments.
#[derive(Clone, Copy)]
pub enum Operator {
    Cool,
    Heat,
    Overheat,
    Ordinal,
}

impl Operator {
    pub const ALL: [Self; 4] = [Self::Cool, Self::Heat, Self::Overheat, Self::Ordinal];

    pub fn name(self) -> &'static str {
        match self {
            Self::Cool => "cool",
            Self::Heat => "heat",
            Self::Overheat => "overheat",
            Self::Ordinal => "ordinal",
        }
    }

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Cool | Self::Heat => &["G", "t"],
            Self::Overheat => &["G", "s", "t"],
            Self::Ordinal => &["G", "H"],
        }
    }

    /// `cool(G,t)`.
    pub fn usage(self) -> String {
        format!("{}({})", self.name(), self.parameters().join(","))
    }

    /// There is an argument for each parameter.
    pub fn apply(self, arguments: &[Value], values: &mut Values, budget: &Budget) -> Result<Value> {
        let (game, second) = (arguments[0], arguments[1]);
        match self {
            Self::Cool => match values.as_number(second).cloned() {
                Some(tax) => values.cooled(game, &tax, budget),
                None => refuse!("in {}, t must be a number, such as 1 or 3/2", self.usage()),
            },
            Self::Heat => values.heated(game, second, budget),
            Self::Overheat => values.overheated(game, second, arguments[2], budget),
            Self::Ordinal => {
                let [left, right] = Side::BOTH.map(|side| values.options(game, side, budget));
                values.ordinal_sum([&left?, &right?], second, budget)
            }
        }
    }
}
