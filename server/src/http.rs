//! The one HTTP request that a connection starts with: the health check, or a WebSocket's handshake.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::OnceLock;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use crate::shared::Shared;

/// For the whole request and its answer.
const PATIENCE: Duration = Duration::from_secs(5);
const LARGEST_REQUEST: usize = 16 << 10;

/// Answers the request. If it was a handshake, gives the stream and the client's address.
pub(crate) async fn greet(
    stream: TcpStream,
    peer: IpAddr,
    shared: &Shared,
) -> Option<(Upgraded, IpAddr)> {
    let handshake: OnceLock<(OnUpgrade, IpAddr)> = OnceLock::new();
    let service = service_fn(|mut request: Request<Incoming>| {
        let response = answer(&request, shared);
        if response.status() == StatusCode::SWITCHING_PROTOCOLS {
            let address = forwarded_for(&request).filter(|_| shared.config.behind_proxy);
            let _ = handshake.set((hyper::upgrade::on(&mut request), address.unwrap_or(peer)));
        }
        std::future::ready(Ok::<_, Infallible>(response))
    });
    let mut builder = http1::Builder::new();
    let serving =
        builder.max_buf_size(LARGEST_REQUEST).serve_connection(TokioIo::new(stream), service);
    tokio::time::timeout(PATIENCE, serving.with_upgrades()).await.ok()?.ok()?;

    let (upgrade, address) = handshake.into_inner()?;
    Some((upgrade.await.ok()?, address))
}

fn answer(request: &Request<Incoming>, shared: &Shared) -> Response<String> {
    if request.uri().path() == "/health" {
        return health(shared);
    }
    create_response_with_body(request, String::new).unwrap_or_else(|_| {
        let body = "This is a chess server. It takes WebSockets, and answers /health.\n";
        plain(StatusCode::BAD_REQUEST, "text/plain", body.to_owned())
    })
}

fn health(shared: &Shared) -> Response<String> {
    let (code, status) = match shared.store.is_working() {
        true => (StatusCode::OK, "ok"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "cannot_store"),
    };
    let body = serde_json::json!({
        "status": status,
        "rooms": shared.rooms.count(),
        "connections": shared.gate.connections(),
    });
    plain(code, "application/json", format!("{body}\n"))
}

fn plain(status: StatusCode, kind: &'static str, body: String) -> Response<String> {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response.headers_mut().insert(hyper::header::CONNECTION, HeaderValue::from_static("close"));
    response
}

/// The proxy adds the last entry. A client could have made up all the others.
fn forwarded_for(request: &Request<Incoming>) -> Option<IpAddr> {
    let header = request.headers().get_all("x-forwarded-for").iter().next_back()?;
    let last = header.as_bytes().rsplit(|byte| *byte == b',').next()?;
    str::from_utf8(last).ok()?.trim().parse().ok()
}
