//! Accepts connections, and closes those that ask for nothing.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

/// Fewer than the 256 files that some systems let a process have open.
const MOST_CONNECTIONS: usize = 200;

/// A connection has this long to send a whole call, or to read a reply.
const LONGEST_IDLE: Duration = Duration::from_secs(20);

/// Since when a connection has had no call in hand; `None` while it has one.
#[derive(Clone)]
pub struct Activity(Arc<Mutex<Option<Instant>>>);

/// Keeps a connection open until it is dropped.
pub struct Busy(Activity);

impl Activity {
    fn idle_since(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn busy(self) -> Busy {
        *self.idle_since() = None;
        Busy(self)
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        *self.0.idle_since() = Some(Instant::now());
    }
}

struct Connection {
    task: JoinHandle<()>,
    activity: Activity,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Closes the connection that has been idle for longest, if any is idle.
fn make_room(open: &mut Vec<Connection>) {
    let idle =
        open.iter().enumerate().filter_map(|(at, own)| Some(((*own.activity.idle_since())?, at)));
    if let Some((_, at)) = idle.min() {
        open.swap_remove(at);
    }
}

pub async fn serve(listener: TcpListener, router: Router) {
    let mut open: Vec<Connection> = Vec::new();
    loop {
        let accepted = timeout(Duration::from_secs(1), listener.accept()).await;
        open.retain(|own| {
            !own.task.is_finished()
                && own.activity.idle_since().is_none_or(|since| since.elapsed() < LONGEST_IDLE)
        });
        match accepted {
            Ok(Ok((stream, _))) => {
                if open.len() >= MOST_CONNECTIONS {
                    make_room(&mut open);
                }
                // A reply is written in pieces, which should not wait for each other.
                stream.set_nodelay(true).ok();
                let activity = Activity(Arc::new(Mutex::new(Some(Instant::now()))));
                let service =
                    TowerToHyperService::new(router.clone().layer(Extension(activity.clone())));
                let connection =
                    http1::Builder::new().serve_connection(TokioIo::new(stream), service);
                open.push(Connection {
                    task: tokio::spawn(async { _ = connection.await }),
                    activity,
                });
                // This lets a closed connection give its file back.
                tokio::task::yield_now().await;
            }
            // The system has no file to spare.
            Ok(Err(_)) => {
                make_room(&mut open);
                sleep(Duration::from_millis(10)).await;
            }
            Err(_) => {}
        }
    }
}
