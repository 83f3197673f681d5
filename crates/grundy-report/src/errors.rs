//! Errors as the command, the page and the rows of a sweep word them.

use grundy_core::{Error, Reason};

/// The message of `error`, naming the command's flag for the limit or the option that caused it.
pub fn message_with_flags(error: &Error) -> String {
    let reason = error.reason();
    error.worded(match reason {
        Reason::TimeLimit { .. } => format!("{reason} (--time-limit)"),
        Reason::MemoryLimit { .. } => format!("{reason} (--memory-limit)"),
        Reason::OutOfMemory => format!("{reason}; lower --memory-limit"),
        Reason::NothingToSave => reason.to_string().replacen("a checkpoint", "--checkpoint", 1),
        _ => reason.to_string(),
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use grundy_core::Budget;

    use super::*;

    #[test]
    fn the_flag_follows_the_limit_and_is_not_in_the_plain_message() {
        let budget = Budget::new().memory_limit(1024).time_limit(Duration::from_secs(2));
        budget.report_heap(40, 100);
        let errors = [
            budget.reserve(2048).unwrap_err().within("a file"),
            budget.refuse_if_hopeless("heap 9", 1e16, 0.0).unwrap_err(),
            Error::new(Reason::OutOfMemory),
            Error::new(Reason::NothingToSave),
        ];
        assert_eq!(
            errors.each_ref().map(message_with_flags),
            [
                "a file: the memory limit of 1 KiB would be exceeded (--memory-limit); it had \
                 reached heap 40",
                "heap 9 would exceed the time limit of 2 s (--time-limit); it had reached heap 40",
                "the computer is out of memory; lower --memory-limit",
                "--checkpoint needs a subtraction game, an octal game or Grundy's game",
            ]
        );
        assert!(errors.iter().all(|error| !error.to_string().contains("--")));
    }
}
