//! Runs calls off the thread that serves, a few at a time and each under limits.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use grundy::page::{Call, refusal};
use grundy::{Budget, Error};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::args::Limits;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const DEFAULT_MEMORY: u64 = 256 << 20;

/// Games have workers of their own, so that nobody's move waits for someone's table.
const PLAYING: usize = 6;
const STUDYING: usize = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub struct Workers {
    time: Duration,
    memory: u64,
    playing: Arc<Semaphore>,
    studying: Arc<Semaphore>,
}

/// Stops the work when its answer is no longer awaited, as when the client has gone.
struct CancelOnDrop(Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Workers {
    pub fn new(limits: &Limits) -> Self {
        Self {
            time: limits.time_limit.unwrap_or(DEFAULT_TIME),
            memory: limits.memory_limit.unwrap_or(DEFAULT_MEMORY),
            playing: Arc::new(Semaphore::new(PLAYING)),
            studying: Arc::new(Semaphore::new(STUDYING)),
        }
    }

    async fn run(&self, call: Call) -> grundy::Result<String> {
        let lane = if call.is_quick() { &self.playing } else { &self.studying };
        let Ok(Ok(turn)) = timeout(LONGEST_WAIT, Arc::clone(lane).acquire_owned()).await else {
            return Err(Error::out_of_reach("the server is busy; please try again"));
        };
        let budget = Budget::new().time_limit(self.time).memory_limit(self.memory).threads(1);
        let _cancel = CancelOnDrop(budget.clone());
        let work = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            call.reply(&budget)
        });
        // The last move of a replay may begin just inside the time limit, and has all of it again.
        match timeout(self.time.saturating_add(Duration::from_secs(1)), work).await {
            Ok(Ok(reply)) => Ok(reply),
            Ok(Err(_)) => Err(Error::out_of_reach("the solver failed; please report this")),
            Err(_) => Err(Error::out_of_reach(format!(
                "the time limit of {:?} was exceeded (--time-limit)",
                self.time
            ))),
        }
    }
}

/// A refusal of the game is an answer like any other; only a malformed call is an HTTP error.
pub async fn answer(State(workers): State<Arc<Workers>>, body: String) -> Response {
    let call = match body.parse() {
        Ok(call) => call,
        Err(cause) => {
            return (StatusCode::BAD_REQUEST, format!("That is no call: {cause}")).into_response();
        }
    };
    let json = workers.run(call).await.unwrap_or_else(|error| refusal(&error));
    ([(header::CONTENT_TYPE, "application/json")], json).into_response()
}
