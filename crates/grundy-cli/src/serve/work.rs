//! Answers a call with lines of JSON: its progress while it takes long, and then its reply.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::Extension;
use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use grundy::Budget;
use grundy::page::{Call, progress, refusal};
use tokio::time::timeout;

use super::connections::Activity;
use super::lanes::Lanes;
use crate::args::Limits;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const DEFAULT_MEMORY: u64 = 256 << 20;
const BETWEEN_REPORTS: Duration = Duration::from_millis(500);

pub struct Workers {
    time: Duration,
    memory: u64,
    lanes: Lanes,
}

impl Workers {
    pub fn new(limits: &Limits) -> Self {
        Self {
            time: limits.time_limit.unwrap_or(DEFAULT_TIME),
            memory: limits.memory_limit.unwrap_or(DEFAULT_MEMORY),
            lanes: Lanes::new(),
        }
    }
}

/// A refusal of the game is an answer like any other; only a malformed call is an HTTP error.
pub async fn answer(
    State(workers): State<Arc<Workers>>,
    Extension(activity): Extension<Activity>,
    body: String,
) -> Response {
    let call: Call = match body.parse() {
        Ok(call) => call,
        Err(cause) => {
            return (StatusCode::BAD_REQUEST, format!("That is not a call: {cause}"))
                .into_response();
        }
    };
    let budget = Budget::new().time_limit(workers.time).memory_limit(workers.memory).threads(1);
    let (latest, busy) = (Arc::new(Mutex::new(budget)), activity.busy());
    let watched = Arc::clone(&latest);
    let work = Box::pin(async move {
        let _busy = busy;
        let reply = workers.lanes.run(&call, &latest, workers.time).await;
        reply.unwrap_or_else(|error| refusal(&error))
    });
    let lines = stream::unfold(Some((work, watched)), |state| async {
        let (mut work, watched) = state?;
        Some(match timeout(BETWEEN_REPORTS, &mut work).await {
            Ok(reply) => (Ok::<_, Infallible>(reply), None),
            Err(_) => {
                let line = progress(&watched.lock().unwrap_or_else(PoisonError::into_inner));
                (Ok(line + "\n"), Some((work, watched)))
            }
        })
    });
    // The second header keeps nginx from holding the progress back.
    let headers = [("content-type", "application/x-ndjson"), ("x-accel-buffering", "no")];
    (headers, Body::from_stream(lines)).into_response()
}
