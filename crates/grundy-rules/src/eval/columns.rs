//! The body of an innermost loop, rewritten to work on many turns of the loop at once.

use crate::operators::{Binary, Unary};
use crate::program::{Expr, Loop, Node, Pattern, Slot};

/// More variables than this that change with the loop, or more numbers in a move, are left to the
/// plain evaluator. That bounds the memory of the columns.
const MOST_COLUMNS: usize = 64;

/// A number for each turn of the loop.
#[derive(Debug)]
pub enum Column {
    /// The same in every turn, so the plain evaluator works it out once.
    Fixed(Expr),
    Variable(Slot),
    Unary(Unary, Box<Column>),
    Binary(Binary, Box<[Column; 2]>),
    And(Box<[Column; 2]>),
    Or(Box<[Column; 2]>),
    If(Box<[Column; 3]>),
    Let(Vec<Binding>, Box<Column>),
    /// Whether the number is in a fixed list.
    Contains(Box<Column>, Expr),
    /// An entry of a fixed list.
    Index(Expr, Box<Column>),
}

#[derive(Debug)]
pub enum Binding {
    Fixed(Pattern, Expr),
    Changing(Slot, Column),
}

#[derive(Debug)]
pub enum Step {
    Bind(Binding),
    /// Drops the turns in which this is false.
    Keep(Column),
}

/// A list of numbers for each turn, of the same length in all.
#[derive(Debug)]
pub enum Row {
    Fixed(Expr),
    List(Vec<Column>),
    Join(Vec<Row>),
    Replace(Box<Row>, Expr, Column),
}

/// A position for each turn.
#[derive(Debug)]
pub struct Part {
    pub row: Row,
    pub sorted: bool,
}

#[derive(Debug)]
pub struct ColumnLoop {
    pub slot: Slot,
    pub source: Expr,
    /// The steps charged for each turn.
    pub cost: u64,
    pub steps: Vec<Step>,
    /// The parts of the move that each turn gives, if it is kept.
    pub parts: Vec<Part>,
}

impl ColumnLoop {
    /// `None` if the loop has a form that only the plain evaluator knows.
    pub fn of(each: &Loop) -> Option<Self> {
        let Pattern::One(slot) = each.pattern else { return None };
        each.source.ty.entry().filter(|entry| entry.is_number())?;
        let mut rewriter = Rewriter { changing: vec![slot], steps: Vec::new(), numbers: 0 };
        let parts = rewriter.body(&each.body)?;
        let (source, cost) = (each.source.clone(), each.body.cost());
        Some(Self { slot, source, cost, steps: rewriter.steps, parts })
    }
}

struct Rewriter {
    /// The variables in scope that change from turn to turn.
    changing: Vec<Slot>,
    steps: Vec<Step>,
    /// How many columns the move has so far.
    numbers: usize,
}

impl Rewriter {
    fn is_fixed(&self, expr: &Expr) -> bool {
        !expr.reads(&self.changing)
    }

    fn fixed(&self, expr: &Expr) -> Option<Expr> {
        self.is_fixed(expr).then(|| expr.clone())
    }

    fn body(&mut self, list: &Expr) -> Option<Vec<Part>> {
        match &list.node {
            Node::If(parts) if parts[2].is_empty_list() => {
                self.filter(&parts[0])?;
                self.body(&parts[1])
            }
            // `for b in [n - a]` is how a comprehension names a value.
            Node::For(each) => {
                let Node::List(entries) = &each.source.node else { return None };
                let [only] = &entries[..] else { return None };
                self.bind_for_the_rest(&each.pattern, only)?;
                self.body(&each.body)
            }
            Node::List(entries) if entries.len() == 1 => self.entry(&entries[0]),
            _ => None,
        }
    }

    fn filter(&mut self, condition: &Expr) -> Option<()> {
        if let Node::And(pair) = &condition.node {
            return pair.iter().try_for_each(|side| self.filter(side));
        }
        let column = self.column(condition)?;
        self.steps.push(Step::Keep(column));
        Some(())
    }

    fn entry(&mut self, entry: &Expr) -> Option<Vec<Part>> {
        let entry = self.inside_lets(entry)?;
        let Node::Split(parts) = &entry.node else { return Some(vec![self.part(entry)?]) };
        let Node::List(parts) = &parts.node else { return None };
        parts.iter().map(|part| self.part(part)).collect()
    }

    fn part(&mut self, position: &Expr) -> Option<Part> {
        Some(match &position.node {
            _ if position.ty.is_number() => {
                Part { row: self.list(std::slice::from_ref(position))?, sorted: false }
            }
            Node::Sorted(list) => Part { row: self.row(list)?, sorted: true },
            _ => Part { row: self.row(position)?, sorted: false },
        })
    }

    fn row(&mut self, list: &Expr) -> Option<Row> {
        list.ty.entry().filter(|entry| entry.is_number())?;
        if let Some(list) = self.fixed(list) {
            return Some(Row::Fixed(list));
        }
        match &self.inside_lets(list)?.node {
            Node::List(numbers) => self.list(numbers),
            Node::Join(lists) => {
                lists.iter().map(|it| self.row(it)).collect::<Option<_>>().map(Row::Join)
            }
            Node::Replace(parts) => {
                let [list, index, new] = &**parts;
                Some(Row::Replace(Box::new(self.row(list)?), self.fixed(index)?, self.column(new)?))
            }
            _ => None,
        }
    }

    fn list(&mut self, numbers: &[Expr]) -> Option<Row> {
        self.numbers += numbers.len();
        (self.numbers <= MOST_COLUMNS).then_some(())?;
        numbers.iter().map(|number| self.column(number)).collect::<Option<_>>().map(Row::List)
    }

    /// The body of a helper that every kept turn calls, with its arguments bound as steps.
    fn inside_lets<'e>(&mut self, mut expr: &'e Expr) -> Option<&'e Expr> {
        while let Node::Let(bindings, body) = &expr.node {
            bindings
                .iter()
                .try_for_each(|(pattern, value)| self.bind_for_the_rest(pattern, value))?;
            expr = body;
        }
        Some(expr)
    }

    fn bind_for_the_rest(&mut self, pattern: &Pattern, value: &Expr) -> Option<()> {
        let binding = self.binding(pattern, value)?;
        self.steps.push(Step::Bind(binding));
        Some(())
    }

    fn binding(&mut self, pattern: &Pattern, value: &Expr) -> Option<Binding> {
        if let Some(value) = self.fixed(value) {
            return Some(Binding::Fixed(pattern.clone(), value));
        }
        let Pattern::One(slot) = *pattern else { return None };
        let column = self.column(value)?;
        self.changing.push(slot);
        (self.changing.len() <= MOST_COLUMNS).then_some(Binding::Changing(slot, column))
    }

    fn pair(&mut self, [a, b]: &[Expr; 2]) -> Option<Box<[Column; 2]>> {
        Some(Box::new([self.column(a)?, self.column(b)?]))
    }

    fn column(&mut self, expr: &Expr) -> Option<Column> {
        expr.ty.is_number().then_some(())?;
        if let Some(expr) = self.fixed(expr) {
            return Some(Column::Fixed(expr));
        }
        Some(match &expr.node {
            Node::Variable(slot) => Column::Variable(*slot),
            Node::Unary(operator, operand) => {
                Column::Unary(*operator, Box::new(self.column(operand)?))
            }
            Node::Binary(operator, pair) => Column::Binary(*operator, self.pair(pair)?),
            Node::And(pair) => Column::And(self.pair(pair)?),
            Node::Or(pair) => Column::Or(self.pair(pair)?),
            Node::If(parts) => {
                let [condition, a, b] = &**parts;
                Column::If(Box::new([self.column(condition)?, self.column(a)?, self.column(b)?]))
            }
            Node::Let(bindings, body) => {
                let outer = self.changing.len();
                let bindings = bindings.iter().map(|(pattern, value)| self.binding(pattern, value));
                let (bindings, body) = (bindings.collect::<Option<_>>()?, self.column(body)?);
                self.changing.truncate(outer);
                Column::Let(bindings, Box::new(body))
            }
            Node::Contains(pair) => {
                Column::Contains(Box::new(self.column(&pair[0])?), self.fixed(&pair[1])?)
            }
            Node::Index(pair) => {
                Column::Index(self.fixed(&pair[0])?, Box::new(self.column(&pair[1])?))
            }
            _ => return None,
        })
    }
}
