//! What runs beside long work: the progress bar.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use grundy::Budget;
use indicatif::{ProgressBar, ProgressStyle};

const QUIET_AT_FIRST: Duration = Duration::from_millis(500);
const BETWEEN_UPDATES: Duration = Duration::from_millis(100);

/// The bar on the screen, if there is one.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Runs `work`, with a bar on a terminal once it has taken half a second.
pub fn with_progress<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_until_done, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let goes_on = |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if goes_on(QUIET_AT_FIRST) {
                show_bar(budget, || goes_on(BETWEEN_UPDATES));
            }
        });
        work()
    })
}

fn show_bar(budget: &Budget, goes_on: impl Fn() -> bool) {
    let bar = ProgressBar::no_length().with_elapsed(QUIET_AT_FIRST);
    let share = |bar| BAR.lock().map(|mut shared| *shared = bar).ok();
    share(Some(bar.clone()));
    loop {
        let (done, total) = budget.progress().unwrap_or_default();
        let template = match total {
            0 => "{spinner} working, {elapsed}",
            _ => "{bar:30} {percent}% of {human_len}, {elapsed}",
        };
        bar.set_style(
            ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()),
        );
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        if !goes_on() {
            break;
        }
    }
    share(None);
    bar.finish_and_clear();
}

/// Standard output, which lifts the bar out of its way.
pub struct StdoutAboveBar;

impl Write for StdoutAboveBar {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = || io::stdout().write_all(bytes).map(|()| bytes.len());
        match BAR.lock().as_deref() {
            Ok(Some(bar)) if io::stdout().is_terminal() => bar.suspend(write),
            _ => write(),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
