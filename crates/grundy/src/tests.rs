//! Holds the crate as a whole to what its documents promise.

use std::fmt::Debug;

use crate::*;

/// This much is checked by the compiler.
const _: () = {
    const fn moves_between_threads<T: Debug + Send + 'static>() {}
    const fn is_shared_by_threads<T: Debug + Send + Sync + 'static>() {}
    const fn is_an_error<T: std::error::Error + Send + Sync + 'static>() {}
    moves_between_threads::<Coach>();
    is_shared_by_threads::<(Request, Budget, PlayOptions, Sweep, SweepRun, Row, Verdict)>();
    is_shared_by_threads::<(Solution, Table, Period, Check, Report, Value, Figure, Event)>();
    is_an_error::<Error>();
};
