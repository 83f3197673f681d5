//! From the package's `Question` to the library's `Request`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::num::NonZero;
use std::path::PathBuf;

use grundy::{Budget, Format, Request, Verb, parse};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{Failure, InputError};
use crate::waiting::interruptible;

/// The dataclass of the same name in `_question.py`, read by its attributes.
#[derive(FromPyObject)]
pub struct Question {
    words: Vec<String>,
    misere: bool,
    outcomes: bool,
    summary: bool,
    profile: bool,
    first: Option<String>,
    last: Option<String>,
    checkpoint: Option<PathBuf>,
    heaps: Option<String>,
    numeration: Option<String>,
    condition: Option<String>,
    sum: Option<String>,
    files: BTreeMap<String, PyBackedBytes>,
    disk: bool,
    time_limit: Option<String>,
    memory_limit: Option<String>,
    threads: Option<String>,
}

impl Question {
    /// The request with its budget, whose clock starts now.
    pub fn request(self) -> PyResult<(Request, Budget)> {
        let threads = |text: &str| text.parse().map_err(|_| "write a number from 1 to 65535");
        let time = option("time_limit", &self.time_limit, parse::duration)?;
        let memory = option("memory_limit", &self.memory_limit, parse::size)?;
        let threads: Option<NonZero<u16>> = option("threads", &self.threads, threads)?;
        let budget = time.into_iter().fold(Budget::new(), Budget::time_limit);
        let budget = memory.into_iter().fold(budget, Budget::memory_limit);
        let budget = threads.map(|own| own.get().into()).into_iter().fold(budget, Budget::threads);

        let request = Request::new(self.words).budget(budget.clone()).disk(self.disk);
        let request = request.misere(self.misere).outcomes(self.outcomes).summary(self.summary);
        let request = request.profile(self.profile);
        let request = self.first.into_iter().fold(request, Request::from);
        let request = self.last.into_iter().fold(request, Request::to);
        let request = self.checkpoint.into_iter().fold(request, Request::checkpoint);
        let count = |text: &str| text.parse().map_err(|_| "write a whole number");
        let request =
            option("heaps", &self.heaps, count)?.into_iter().fold(request, Request::heaps);
        let request = self.numeration.into_iter().fold(request, Request::numeration);
        let request = self.condition.into_iter().fold(request, Request::condition);
        let request = self.sum.into_iter().fold(request, Request::sum);
        let request =
            self.files.into_iter().fold(request, |own, (name, text)| own.file(name, text));
        Ok((request, budget))
    }

    /// Has `work` answer the request, without the GIL and until Ctrl-C.
    pub fn answer<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(Request) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<T> {
        let (request, budget) = self.request()?;
        interruptible(py, &budget, || work(request))
    }
}

/// Reads an option as the command does, if it was given.
pub fn option<T, E: Display>(
    name: &str,
    text: &Option<String>,
    read: impl Fn(&str) -> Result<T, E>,
) -> PyResult<Option<T>> {
    let refusal = |text, advice| format!("invalid value '{text}' for {name}: {advice}");
    let read = |text| read(text).map_err(|advice| InputError::new_err(refusal(text, advice)));
    text.as_deref().map(read).transpose()
}

pub fn verb(name: &str) -> PyResult<Verb> {
    let verbs = [
        Verb::Solve,
        Verb::Table,
        Verb::List,
        Verb::Period,
        Verb::Quotient,
        Verb::Check,
        Verb::Prove,
        Verb::Random,
    ];
    let found = verbs.into_iter().find(|verb| verb.to_string() == name);
    found.ok_or_else(|| InputError::new_err(format!("'{name}' is not a verb")))
}

pub fn format(name: &str) -> PyResult<Format> {
    Ok(match name {
        "text" => Format::Text,
        "json" => Format::Json,
        "csv" => Format::Csv,
        "latex" => Format::Latex,
        "bfile" => Format::Bfile,
        _ => return Err(InputError::new_err(format!("'{name}' is not a format"))),
    })
}
