//! A rule as the coach reads it out.

use grundy_report::words::{excerpt, joined, series};

use crate::source::Span;
use crate::syntax::{Definition, Definitions, Form, Head};

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub text: &'a str,
    pub definitions: &'a Definitions,
}

impl Wording<'_> {
    /// The comment at the top, and then the params.
    pub fn comment(self) -> Option<String> {
        let lines = self.text.lines().map(str::trim);
        let lines = lines.skip_while(|line| line.is_empty() || line.starts_with("version "));
        match joined(lines.map_while(|line| line.strip_prefix('#')), " ").trim() {
            "" => None,
            comment => Some(self.with_params(comment.trim_end_matches('.'))),
        }
    }

    /// The definition of `moves`, `left` or `right`, then `more`, and then the params.
    pub fn list(self, name: &str, more: &str) -> String {
        let written = joined(self.definitions.get(name).map(|it| self.written(it)), "");
        self.with_params(&(written + more))
    }

    /// What the `require` lines ask, if there are any.
    pub fn requirement(self) -> Option<String> {
        let mut term = self.definitions.requirement.as_ref()?;
        let (written, mut all) = (|span: Span| &self.text[span.start..span.end], Vec::new());
        while let Form::And(pair) = &term.form {
            all.insert(0, written(pair[1].span));
            term = &pair[0];
        }
        all.insert(0, written(term.span));
        Some(excerpt(&all.join(" and "), 200))
    }

    fn with_params(self, words: &str) -> String {
        let params = self.definitions.all.iter().filter(|it| matches!(it.head, Head::Param));
        let params = series(params.map(|it| self.written(it)), "and");
        let words = if params.is_empty() { words } else { &format!("{words}. Here {params}") };
        excerpt(&joined(words.split_whitespace(), " "), 600) + "."
    }

    fn written(self, Definition { name, body, .. }: &Definition) -> String {
        match body.form {
            Form::Integer(value) => format!("{} = {value}", name.text),
            _ => self.text[name.span.start..body.span.end].into(),
        }
    }
}
