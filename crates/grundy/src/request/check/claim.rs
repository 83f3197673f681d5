//! A claim about positions, and the names that it may use.

use std::sync::Arc;

use grundy_core::{Budget, Number, Result, refuse};
use grundy_rules::{Arity, Expression, Formula, Input, Kind, Rule};

/// What a variable of a claim stands for.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    NimValue,
    IsLost,
    Number(usize),
    List,
}

pub struct Claim {
    formula: Formula,
    /// The variables that it uses.
    meanings: Vec<Meaning>,
}

/// Every name for a position of `axes` numbers. A rule's own names hide the others.
fn names(axes: usize, rule: Option<&Arc<Rule>>) -> Vec<(&str, Meaning)> {
    let mut names = vec![("g", Meaning::NimValue), ("P", Meaning::IsLost)];
    names.extend((axes == 1).then_some(("n", Meaning::Number(0))));
    if axes <= 4 {
        names.extend(["x", "y", "z", "w"].into_iter().zip((0..axes).map(Meaning::Number)));
    }
    names.push(("p", Meaning::List));
    if let Some(rule) = rule {
        // The name of one heap means nothing in a sum of heaps.
        let own =
            if rule.arity == Arity::Heap && axes > 1 { vec![] } else { rule.position_names() };
        names.retain(|(name, _)| !rule.has_constant(name) && !own.contains(name));
        let meaning =
            |axis| if rule.arity == Arity::List { Meaning::List } else { Meaning::Number(axis) };
        names.extend(own.into_iter().zip((0..).map(meaning)));
    }
    names
}

impl Meaning {
    fn kind(self) -> Kind {
        match self {
            Self::NimValue | Self::Number(_) => Kind::Integer,
            Self::IsLost => Kind::Boolean,
            Self::List => Kind::List,
        }
    }
}

/// `cell` is a nim value or an outcome's; either way, it is 0 in a P-position.
fn inputs<'a>(
    meanings: &'a [Meaning],
    numbers: &'a [i64],
    cell: Number,
) -> Result<impl Iterator<Item = Input<'a>>> {
    let Ok(value) = i64::try_from(cell) else {
        refuse!("the nim value {cell} does not fit in the 64 bits of a claim's numbers");
    };
    Ok(meanings.iter().map(move |meaning| match *meaning {
        Meaning::NimValue => Input::Integer(value),
        Meaning::IsLost => Input::Boolean(value == 0),
        Meaning::Number(axis) => Input::Integer(numbers[axis]),
        Meaning::List => Input::List(numbers),
    }))
}

impl Claim {
    pub fn new(text: &str, axes: usize, rule: Option<&Arc<Rule>>) -> Result<Self> {
        let expression = Expression::parse("CLAIM", text)?;
        let compile = |names: &[(&str, Meaning)]| {
            let variables: Vec<_> = names.iter().map(|&(name, it)| (name, it.kind())).collect();
            expression.compile_beside(rule, &variables, &[Kind::Boolean])
        };
        // With every name in scope first, an error can suggest the one that was meant.
        let (mut names, used) = (names(axes, rule), expression.names());
        compile(&names)?;
        names.retain(|(name, _)| used.contains(name));
        Ok(Self { formula: compile(&names)?, meanings: names.iter().map(|&(_, it)| it).collect() })
    }

    pub fn uses_nim_value(&self) -> bool {
        self.meanings.contains(&Meaning::NimValue)
    }

    #[inline]
    pub fn holds(&mut self, numbers: &[i64], cell: Number, budget: &Budget) -> Result<bool> {
        self.formula.holds(inputs(&self.meanings, numbers, cell)?, budget)
    }

    /// The values of its variables, and of the two sides if it is a comparison.
    pub fn explain(
        &mut self,
        numbers: &[i64],
        cell: Number,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        self.formula.explain(inputs(&self.meanings, numbers, cell)?, budget)
    }
}
