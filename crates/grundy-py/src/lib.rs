//! `grundy._engine`, the compiled part of the Python package. It knows no game, and users call it
//! only through `python/grundy`, where `_engine.pyi` gives its types.

mod errors;
mod question;
mod reports;
mod sweeps;
mod tables;
mod values;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
mod _engine {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::errors::{InputError, LimitError};
    #[pymodule_export]
    use crate::reports::{dot, games, plot, prove, report, save, worksheets};
    #[pymodule_export]
    use crate::sweeps::{Run, answer_batch};
    #[pymodule_export]
    use crate::tables::{save_written, table_cells, table_outline, written};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `grundy` command, and gives its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| grundy_cli::main(arguments.into_iter()))
    }
}
