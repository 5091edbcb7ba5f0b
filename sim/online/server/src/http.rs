//! Answers the HTTP request that a connection starts with: a WebSocket handshake, a health check,
//! or a request for one of the page's files.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::OnceLock;
use std::time::Duration;

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{
    ALLOW, CONNECTION, CONTENT_TYPE, HOST, HeaderValue, ORIGIN, SEC_WEBSOCKET_KEY,
    SEC_WEBSOCKET_VERSION, UPGRADE, X_CONTENT_TYPE_OPTIONS,
};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper::{Method, Request, StatusCode, Version};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::error::{Error, ProtocolError};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use crate::origin::{self, Host};
use crate::shared::Shared;
use crate::site;

/// The time allowed for the whole request and its answer.
const TIMEOUT: Duration = Duration::from_secs(5);
const LARGEST_REQUEST: usize = 16 << 10;

type Response = hyper::Response<Full<Bytes>>;

/// Answers the request. If it was a handshake, gives the stream and the client's address.
pub(crate) async fn serve_request(
    stream: TcpStream,
    peer: IpAddr,
    shared: &Shared,
) -> Option<(Upgraded, IpAddr)> {
    let is_on_loopback = shared.config.listen.ip().to_canonical().is_loopback();
    let handshake: OnceLock<(OnUpgrade, IpAddr)> = OnceLock::new();
    let service = service_fn(|mut request: Request<Incoming>| {
        let forwarded = forwarded_for(&request).filter(|_| shared.config.behind_proxy);
        // A proxy has its own names, and a page cannot add its header to a handshake.
        let must_be_local = is_on_loopback && forwarded.is_none();
        let address = forwarded.unwrap_or(peer);

        let mut response = answer(&request, must_be_local, shared);
        let headers = response.headers_mut();
        headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        // Answer one request on each connection, so that each has the whole of the timeout.
        headers.entry(CONNECTION).or_insert(HeaderValue::from_static("close"));
        match response.status() {
            StatusCode::SWITCHING_PROTOCOLS => {
                let _ = handshake.set((hyper::upgrade::on(&mut request), address));
            }
            StatusCode::FORBIDDEN => {
                let [host, origin] = [HOST, ORIGIN].map(|name| request.headers().get(name));
                tracing::warn!(%address, ?host, ?origin, "forbidden");
            }
            _ => {}
        }
        std::future::ready(Ok::<_, Infallible>(response))
    });
    let mut builder = http1::Builder::new();
    let serving =
        builder.max_buf_size(LARGEST_REQUEST).serve_connection(TokioIo::new(stream), service);
    tokio::time::timeout(TIMEOUT, serving.with_upgrades()).await.ok()?.ok()?;

    let (upgrade, address) = handshake.into_inner()?;
    Some((upgrade.await.ok()?, address))
}

/// Chooses the response. Refusals have the statuses of RFC 6455, sections 4.2.1 and 4.2.2.
fn answer(request: &Request<Incoming>, must_be_local: bool, shared: &Shared) -> Response {
    let allowed = &shared.config.allow_origin;
    let host = match host(request) {
        Some(host) => host,
        // Some load balancers check health in HTTP/1.0, which needs no `Host`.
        None if request.version() == Version::HTTP_10 && is_health_check(request) => {
            return health(shared);
        }
        None => return refusal(StatusCode::BAD_REQUEST, "A request needs one valid Host header."),
    };
    if must_be_local && !origin::is_known_host(&host, allowed) {
        let why = "This server does not go by that Host. For a proxy, start it with \
                   --behind-proxy; for another name of this machine, with --allow-origin.";
        return refusal(StatusCode::FORBIDDEN, why);
    }
    if is_health_check(request) {
        return health(shared);
    }

    let mut origins = request.headers().get_all(ORIGIN).iter();
    if !origins.all(|header| origin::may_connect(header, &host, allowed)) {
        let why = "Pages of that Origin may not connect. Start the server with --allow-origin.";
        return refusal(StatusCode::FORBIDDEN, why);
    }
    if is_handshake(request) { handshake(request) } else { file(request) }
}

/// Tells whether a request is meant as a handshake, even if a proxy has dropped its `Upgrade`.
fn is_handshake(request: &Request<Incoming>) -> bool {
    let headers = request.headers();
    let is_websocket = |name: &HeaderValue| name.as_bytes().eq_ignore_ascii_case(b"websocket");
    headers.contains_key(SEC_WEBSOCKET_KEY) || headers.get(UPGRADE).is_some_and(is_websocket)
}

fn handshake(request: &Request<Incoming>) -> Response {
    match create_response_with_body(request, Full::default) {
        Ok(response) => response,
        // The library gives this error for another version, too.
        Err(Error::Protocol(ProtocolError::MissingSecWebSocketVersionHeader)) => wrong_version(),
        Err(_) => refusal(StatusCode::BAD_REQUEST, "That is not a valid WebSocket handshake."),
    }
}

fn file(request: &Request<Incoming>) -> Response {
    let Some(file) = site::find(request.uri().path()) else {
        return refusal(StatusCode::NOT_FOUND, "This is a chess server. Its page is at /.");
    };
    // hyper leaves the body out of an answer to HEAD.
    if matches!(*request.method(), Method::GET | Method::HEAD) {
        return file.response(request.headers());
    }
    let mut response = refusal(StatusCode::METHOD_NOT_ALLOWED, "The page can only be read.");
    response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
    response
}

/// Reads the `Host` header, if there is exactly one and it is valid.
fn host(request: &Request<Incoming>) -> Option<Host> {
    let mut headers = request.headers().get_all(HOST).iter();
    match (headers.next(), headers.next()) {
        (Some(only), None) => Host::parse(only.to_str().ok()?),
        _ => None,
    }
}

fn is_health_check(request: &Request<Incoming>) -> bool {
    request.uri().path() == "/health"
}

fn wrong_version() -> Response {
    let mut response =
        refusal(StatusCode::UPGRADE_REQUIRED, "This server speaks version 13 of WebSocket.");
    let headers = response.headers_mut();
    headers.insert(SEC_WEBSOCKET_VERSION, HeaderValue::from_static("13"));
    headers.insert(UPGRADE, HeaderValue::from_static("websocket"));
    headers.insert(CONNECTION, HeaderValue::from_static("upgrade, close"));
    response
}

fn refusal(status: StatusCode, why: &str) -> Response {
    plain(status, "text/plain", format!("{why}\n"))
}

fn health(shared: &Shared) -> Response {
    let (code, status) = match shared.store.is_working() {
        true => (StatusCode::OK, "ok"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "cannot_store"),
    };
    let body = serde_json::json!({
        "status": status,
        "rooms": shared.rooms.count(),
        "connections": shared.limiter.connections(),
    });
    plain(code, "application/json", format!("{body}\n"))
}

fn plain(status: StatusCode, kind: &'static str, body: String) -> Response {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

/// Returns the last entry of `X-Forwarded-For`, which the proxy adds. A client could forge the
/// others.
fn forwarded_for(request: &Request<Incoming>) -> Option<IpAddr> {
    let header = request.headers().get_all("x-forwarded-for").iter().next_back()?;
    let last = header.as_bytes().rsplit(|byte| *byte == b',').next()?;
    str::from_utf8(last).ok()?.trim().parse().ok()
}
