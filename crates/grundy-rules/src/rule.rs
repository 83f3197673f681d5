//! A rule that has been read and checked.

use std::sync::Arc;

use grundy_core::{Budget, Result};
use grundy_report::words::{count, excerpt, joined, series};

use super::checker::Checker;
use super::eval::{Arity, Plan};
use super::generator::Generator;
use super::program::{Expr, Node, Program};
use super::source::{Checked, Origin, Source, Span, suggestion};
use super::syntax::{Definition, Definitions, Form, Head, parse_rule};
use super::types::{Atom, Type};

/// A rule as it is written, before its params are settled.
#[derive(Debug)]
pub struct Draft {
    source: Source,
    definitions: Definitions,
}

/// A rule that has been checked, and can be run.
#[derive(Debug)]
pub struct Rule {
    pub(super) source: Source,
    pub(super) definitions: Definitions,
    /// How many numbers a position has.
    pub arity: Arity,
    /// `moves`, or `left` and then `right`.
    pub(super) lists: Vec<(Program, Plan)>,
}

impl Draft {
    /// `name` is what messages call the text.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let source = Source { name: name.into(), text: text.into() };
        let definitions = parse_rule(text).map_err(|problem| problem.in_source(&source))?;
        Ok(Self { source, definitions })
    }

    /// The names of its params.
    pub fn params(&self) -> Vec<String> {
        let params = self.definitions.all.iter().filter(|it| matches!(it.head, Head::Param));
        params.map(|param| param.name.text.clone()).collect()
    }

    /// Overrides one of the [`params`](Self::params).
    pub fn set(&mut self, param: &str, value: i64) {
        for definition in self.definitions.all.iter_mut().filter(|it| it.name.text == param) {
            definition.body.form = Form::Integer(value);
        }
    }

    /// Settles names and types, and refuses a rule that cannot run.
    pub fn check(self) -> Result<Rule> {
        let Self { source, definitions } = self;
        let (arity, programs) = programs(&definitions).map_err(|it| it.in_source(&source))?;
        let with_plan = |program: Program| {
            let plan = Plan::of(&program.body);
            (program, plan)
        };
        Ok(Rule {
            source,
            definitions,
            arity,
            lists: programs.into_iter().map(with_plan).collect(),
        })
    }
}

impl Rule {
    /// Whether it has `left` and `right` in place of `moves`.
    pub fn is_partizan(&self) -> bool {
        self.lists.len() == 2
    }

    /// Whether the order of the numbers of a position does not matter.
    pub fn is_unordered(&self) -> bool {
        self.definitions.unordered.is_some()
    }

    /// Whether a move may leave a sum.
    pub fn splits(&self) -> bool {
        self.lists.iter().any(|(program, _)| program.body.ty.atom == Atom::Split)
    }

    /// Whether a list has a move from a position: 0 for `moves` or `left`, and 1 for `right`.
    pub fn has_move(self: &Arc<Self>, list: usize, from: &[i64], budget: &Budget) -> Result<bool> {
        Ok(Generator::new(self, list).moves(from, budget)?.count() > 0)
    }

    /// Whether it has a param or another constant of this name.
    pub fn has_constant(&self, name: &str) -> bool {
        self.definitions.get(name).is_some_and(|it| matches!(it.head, Head::Param | Head::Constant))
    }

    /// The comment at the top, or else the list of moves; and then the params.
    pub fn in_words(&self) -> String {
        let lines = self.source.text.lines().map(str::trim);
        let lines = lines.skip_while(|line| line.is_empty() || line.starts_with("version "));
        match joined(lines.map_while(|line| line.strip_prefix('#')), " ").trim() {
            "" => format!("The rule is {}", self.list_in_words(0)),
            comment => self.with_params(comment.trim_end_matches('.')),
        }
    }

    /// The definition of `moves`, `left` or `right`, and then the params.
    pub fn list_in_words(&self, list: usize) -> String {
        let name = if self.is_partizan() { ["left", "right"][list] } else { "moves" };
        self.with_params(&joined(self.definitions.get(name).map(|it| self.written(it)), ""))
    }

    fn with_params(&self, words: &str) -> String {
        let params = self.definitions.all.iter().filter(|it| matches!(it.head, Head::Param));
        let params = series(params.map(|it| self.written(it)), "and");
        let words = if params.is_empty() { words } else { &format!("{words}. Here {params}") };
        excerpt(&joined(words.split_whitespace(), " "), 600) + "."
    }

    fn written(&self, Definition { name, body, .. }: &Definition) -> String {
        match body.form {
            Form::Integer(value) => format!("{} = {value}", name.text),
            _ => self.source.text[name.span.start..body.span.end].into(),
        }
    }

    /// The names that the rule gives to the numbers of a position, or to their list.
    pub fn position_names(&self) -> Vec<&str> {
        let inputs = self.lists[0].0.slots[..self.arity.inputs()].iter();
        inputs.flatten().map(String::as_str).collect()
    }
}

impl Arity {
    /// How many numbers a position has, if that is fixed.
    pub fn width(self) -> Option<usize> {
        (self != Self::List).then(|| self.inputs())
    }

    pub(super) fn position_type(self) -> Type {
        if self == Self::Heap { Type::INTEGER } else { Type::INTEGERS }
    }

    pub(super) fn inputs(self) -> usize {
        if let Self::Tuple(numbers) = self { numbers } else { 1 }
    }
}

fn programs(definitions: &Definitions) -> Checked<(Arity, Vec<Program>)> {
    let lists = move_lists(definitions)?;
    let arity = arity_of(lists[0])?;
    let mut checker = Checker::new(definitions, Some(arity.position_type()));
    let mut programs = Vec::new();
    for list in lists {
        if arity_of(list)? != arity {
            let problem = list.name.span.problem("`left` and `right` take different positions");
            return Err(problem.help("give both the same number of arguments"));
        }
        let program = checker.definition(list, Type::INTEGER)?;
        check_moves(&program.body, arity)?;
        programs.push(program);
    }
    checker.check_uncalled()?;
    Ok((arity, programs))
}

/// Beside `moves`, `left` and `right` are plain helpers.
fn move_lists(definitions: &Definitions) -> Checked<Vec<&Definition>> {
    match ["moves", "left", "right"].map(|name| definitions.get(name)) {
        [Some(moves), ..] => Ok(vec![moves]),
        [None, Some(left), Some(right)] => Ok(vec![left, right]),
        [None, Some(only), None] | [None, None, Some(only)] => Err(only
            .name
            .span
            .problem("a partizan game needs both `left` and `right`")
            .help("define the other one, or use `moves` if both players have the same moves")),
        [None, None, None] => {
            let mut names = definitions.all.iter().map(|it| &it.name);
            let misspelt = names.find_map(|it| Some((it.span, suggestion(&it.text, ["moves"])?)));
            let (span, help) = misspelt.unwrap_or_else(|| {
                let start = Span { origin: Origin::Rule, start: 0, end: 0 };
                (start, "add a line like `moves(n) = [n - 1, n - 2]`".into())
            });
            Err(span.problem("the rule does not define `moves`").help(help))
        }
    }
}

fn arity_of(list: &Definition) -> Checked<Arity> {
    let name = &list.name;
    match (&list.head, list.head.names().len()) {
        (Head::Starred(_), _) => Ok(Arity::List),
        (_, 0) => Err(name
            .span
            .problem(format!("`{}` needs the position as its argument", name.text))
            .help(format!("write `{0}(n)`, `{0}(x, y)` or `{0}(*coins)`", name.text))),
        (_, 1) => Ok(Arity::Heap),
        (_, numbers) => Ok(Arity::Tuple(numbers)),
    }
}

fn check_moves(list: &Expr, arity: Arity) -> Checked<()> {
    let position = arity.position_type();
    let help = match (list.ty.entry(), arity) {
        (Some(entry), _) if entry.fits(position) || entry == Type::SPLIT => {
            return check_lengths(list, arity);
        }
        (None, _) => "put the moves in square brackets, even if there is only one",
        (Some(Type::BOOLEAN), _) => "a condition stands last: `[n - k for k in 1..n if k < 3]`",
        (_, Arity::Heap) => "a position is one number here; for two heaps write `split(a, b)`",
        _ => "each move gives the whole new position, as in `[(x - 1, y), (x, y - 1)]`",
    };
    Err(list.span.problem(format!("expected a list of positions, found {}", list.ty)).help(help))
}

/// Finds a position of the wrong length before anything runs, where it is written out.
fn check_lengths(list: &Expr, arity: Arity) -> Checked<()> {
    let Arity::Tuple(wanted) = arity else { return Ok(()) };
    let results = match &list.node {
        Node::List(numbers) if list.ty == Type::INTEGERS && numbers.len() != wanted => {
            let title = format!(
                "a position has {}, but this has {}",
                count(wanted, "number"),
                numbers.len()
            );
            return Err(list.span.problem(title).help("give the numbers that do not change too"));
        }
        Node::Join(_) | Node::For(_) if list.ty == Type::INTEGERS => return Ok(()),
        Node::List(all) | Node::Join(all) => all,
        Node::If(parts) => &parts[1..],
        Node::For(each) => std::slice::from_ref(&each.body),
        Node::Constant(_, inner) | Node::Let(_, inner) | Node::Split(inner) => {
            std::slice::from_ref(&**inner)
        }
        _ => return Ok(()),
    };
    results.iter().filter(|it| !it.ty.is_number()).try_for_each(|it| check_lengths(it, arity))
}
