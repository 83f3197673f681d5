//! Keeps other sites from using the server through a visitor's browser.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// The address of the page behind a proxy.
#[derive(Clone)]
pub struct PublicUrl {
    host: String,
    /// As a browser sends it: in lower case, and without the usual port.
    origin: String,
    pub path: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "write a whole address, such as https://games.example.org/grundy/";
        let uri: Uri = text.parse().map_err(|_| ADVICE)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("https") => ("https", 443),
            Some("http") => ("http", 80),
            _ => return Err(ADVICE),
        };
        let is_plain = uri.query().is_none() && !uri.path().contains(['{', '}']);
        let host =
            uri.host().filter(|host| is_plain && !host.is_empty()).ok_or(ADVICE)?.to_lowercase();
        let port = uri.port_u16().filter(|&port| port != usual_port).map(|port| format!(":{port}"));
        let origin = format!("{scheme}://{host}{}", port.unwrap_or_default());
        Ok(Self { host, origin, path: format!("{}/", uri.path().trim_end_matches('/')) })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin, self.path)
    }
}

/// What the server was told that it is called.
pub struct Names {
    pub own: String,
    pub public: Option<PublicUrl>,
}

impl Names {
    /// A stranger's domain can be made to point here, but an address or our own name cannot be theirs.
    fn has_host(&self, host: &str) -> bool {
        host.parse::<Authority>().is_ok_and(|authority| {
            let (name, public) = (authority.host(), self.public.iter().map(|own| &own.host[..]));
            name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
                || public.chain(["localhost", &self.own]).any(|own| name.eq_ignore_ascii_case(own))
        })
    }

    fn has_origin(&self, origin: &HeaderValue, host: &str) -> bool {
        let public = self.public.as_ref();
        // The public name is trusted only with the public scheme.
        let is_direct = public.is_none_or(|own| !host.eq_ignore_ascii_case(&own.host));
        public.is_some_and(|own| *origin == own.origin)
            || is_direct && *origin == format!("http://{host}")
    }
}

pub async fn check(State(names): State<Arc<Names>>, request: Request, next: Next) -> Response {
    const ADVICE: &str = "If it is behind HTTPS or a proxy, it must be told its public URL.";
    let host =
        request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or("");
    let origin = request.headers().get(header::ORIGIN);
    let mut response = if !names.has_host(host) {
        (StatusCode::FORBIDDEN, format!("This server has another name. {ADVICE}")).into_response()
    } else if origin.is_some_and(|origin| !names.has_origin(origin, host)) {
        (StatusCode::FORBIDDEN, format!("Only this server's own page may call it. {ADVICE}"))
            .into_response()
    } else {
        next.run(request).await
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
