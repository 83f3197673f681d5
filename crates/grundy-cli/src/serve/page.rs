//! The files of the page, which are part of the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embedded {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("assets/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded!(
    "address.js" "board.css" "board.js" "call.js" "course.js" "dom.js" "explore.js" "icon.svg"
    "index.html" "learn.js" "main.js" "match.js" "panels.js" "picker.js" "play.js" "progress.js"
    "prose.js" "replay.js" "style.css"
);

pub async fn file(uri: Uri) -> Response {
    let wanted = Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty());
    let Some((name, text)) = FILES.iter().find(|(name, _)| *name == wanted.unwrap_or("index.html"))
    else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript",
    };
    ([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], *text).into_response()
}
