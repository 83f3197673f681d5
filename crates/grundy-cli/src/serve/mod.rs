//! `serve`: one page from embedded files, and the one call that it makes, over HTTP.

mod connections;
mod guard;
mod lanes;
mod page;
mod work;

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::http::Uri;
use axum::routing::{get, post};
use axum::{Router, middleware};
use grundy::Budget;
use tokio::net::TcpListener;

use crate::args::Limits;
use crate::failure::{Failure, INTERRUPTED, Status};
use guard::{Names, PublicUrl};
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
    /// The address at which people reach the page, if it is behind HTTPS or a proxy
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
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
    ServeArgs { port, host, public_url, open }: &ServeArgs,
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
    writeln!(std::io::stdout(), "Grundy is at {url}")?;
    if let Some(public) = public_url {
        writeln!(std::io::stdout(), "Through the proxy it is at {public}")?;
    }
    writeln!(std::io::stdout(), "Ctrl-C stops it.")?;
    if *open && let Err(cause) = open::that_detached(&url) {
        writeln!(
            std::io::stderr(),
            "No browser could be opened ({cause}); please open the address yourself."
        )?;
    }
    let names = Names { own: host.clone(), public: public_url.clone() };
    let mut router = Router::new().route("/call", post(work::answer));
    // A proxy may pass its path on, or strip it.
    let prefix =
        public_url.as_ref().map_or("", |public| public.path.trim_end_matches('/')).to_string();
    if !prefix.is_empty() {
        router = router.without_v07_checks().route(&format!("{prefix}/call"), post(work::answer));
    }
    let router = router
        .fallback(get(move |uri: Uri| {
            let path = uri.path().strip_prefix(&prefix).filter(|rest| rest.starts_with('/'));
            std::future::ready(page::file(path.unwrap_or(uri.path())))
        }))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(Arc::new(names), guard::check))
        .with_state(Arc::new(Workers::new(limits)));
    tokio::spawn(connections::serve(listener, router));
    while !until.is_cancelled() {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    Ok(INTERRUPTED)
}
