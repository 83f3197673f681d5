//! Shares the processor between calls, so that a cheap one never waits behind a hard one.
//!
//! Nobody knows what a call will cost, so each starts in the first lane. One that outstays its turn
//! goes on in the next. If that lane is full, the call is stopped, waits there, and starts again.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use grundy::page::Call;
use grundy::{Budget, Error, Result};
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;
use tokio::time::timeout;

/// How many calls each lane runs at once, and for how long. The last has the time limit.
const LANES: [(usize, Duration); 3] =
    [(16, Duration::from_millis(300)), (4, Duration::from_secs(2)), (3, Duration::MAX)];

const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// A replay's last move may begin just inside the time limit, and has all of it again.
const GRACE: Duration = Duration::from_secs(1);

pub struct Lanes([Semaphore; 3]);

/// The budget of a call's latest start, from which its progress is read.
pub type Latest = Arc<Mutex<Budget>>;

/// Work that stops when its answer is no longer awaited, as when the client has gone.
struct Run {
    budget: Budget,
    reply: JoinHandle<String>,
}

impl Run {
    fn start(call: &Call, latest: &Latest) -> Self {
        let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
        *latest = latest.detached();
        let (call, budget) = (call.clone(), latest.clone());
        Self {
            reply: tokio::task::spawn_blocking(move || call.reply(&budget)),
            budget: latest.clone(),
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}

impl Lanes {
    pub fn new() -> Self {
        Self(LANES.map(|(places, _)| Semaphore::new(places)))
    }

    pub async fn run(&self, call: &Call, latest: &Latest, limit: Duration) -> Result<String> {
        let (mut kept, mut left) = (None, Duration::ZERO);
        for (lane, (_, turn)) in self.0.iter().zip(LANES) {
            let _place = match lane.try_acquire() {
                Ok(place) => place,
                Err(_) => {
                    kept = None;
                    let Ok(Ok(place)) = timeout(LONGEST_WAIT, lane.acquire()).await else {
                        return Err(Error::out_of_reach("the server is busy; please try again"));
                    };
                    place
                }
            };
            let run = kept.get_or_insert_with(|| {
                left = limit.saturating_add(GRACE);
                Run::start(call, latest)
            });
            match timeout(turn.min(left), &mut run.reply).await {
                Ok(reply) => {
                    return reply
                        .map_err(|_| Error::out_of_reach("the solver failed; please report this"));
                }
                Err(_) if turn >= left => break,
                Err(_) => left -= turn,
            }
        }
        Err(Error::out_of_reach(format!("the time limit of {limit:?} was exceeded")))
    }
}
