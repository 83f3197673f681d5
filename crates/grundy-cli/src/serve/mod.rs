//! `serve`: one page from embedded files, and the one call that it makes, over HTTP.

mod guard;
mod page;
mod work;

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use grundy::Budget;
use tokio::net::TcpListener;

use crate::args::Limits;
use crate::failure::{Failure, INTERRUPTED, Status};
use work::Workers;

const LARGEST_REQUEST: usize = 1 << 20;

/// As much as the main thread has, so that what the command line answers fits here too.
const STACK_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
pub struct ServeArgs {
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 8035, value_name = "N")]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets in everyone on your network
    #[arg(long, default_value = "127.0.0.1", value_name = "ADDRESS")]
    host: String,
    /// Open the page in your browser
    #[arg(long)]
    open: bool,
}

pub fn run(serve: &ServeArgs, limits: &Limits, until: &Budget) -> Result<Status, Failure> {
    if limits.threads.is_some() {
        let message = "--threads has no meaning for serve, which gives each question one thread";
        return Err(Failure::Usage(message.into()));
    }
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.enable_all().thread_stack_size(STACK_BYTES).build()?;
    let status = runtime.block_on(listen(serve, limits, until));
    runtime.shutdown_background();
    status
}

async fn listen(
    ServeArgs { port, host, open }: &ServeArgs,
    limits: &Limits,
    until: &Budget,
) -> Result<Status, Failure> {
    let listener = TcpListener::bind((host.as_str(), *port)).await.map_err(|cause| {
        Failure::Usage(format!(
            "cannot listen on '{host}', port {port}: {cause}; --port 0 picks a free port"
        ))
    })?;
    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address.set_ip(IpAddr::V4(Ipv4Addr::LOCALHOST));
    }
    let url = format!("http://{address}/");
    writeln!(std::io::stdout(), "Grundy is at {url}\nCtrl-C stops it.")?;
    if *open && let Err(cause) = open::that_detached(&url) {
        writeln!(
            std::io::stderr(),
            "No browser could be opened ({cause}); please open the address yourself."
        )?;
    }
    let router = Router::new()
        .route("/call", post(work::answer))
        .fallback(get(page::file))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(Arc::from(host.as_str()), guard::check))
        .with_state(Arc::new(Workers::new(limits)));
    tokio::spawn(axum::serve(listener, router).into_future());
    while !until.is_cancelled() {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    Ok(INTERRUPTED)
}
