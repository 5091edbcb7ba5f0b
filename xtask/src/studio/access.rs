//! Refuses every request that is not from the studio's own page, in this user's browser.
//!
//! Any program on the machine, and any web page, can reach a loopback port. So each request needs:
//!
//! - the secret token, as the first part of its path. A cookie would go to every other port too;
//! - this server's name as its `Host`, which a page that has rebound its own name cannot send;
//! - no `Origin` but this server's.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use subtle::ConstantTimeEq;

/// Lets the page load only its own files, and keeps it out of other pages' frames.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; \
                      form-action 'none'; frame-ancestors 'none'";

pub(super) struct Access {
    port: u16,
    pub token: String,
    /// A second secret, which is exchanged for the token once.
    ticket: String,
    is_ticket_spent: AtomicBool,
}

impl Access {
    pub fn new(port: u16) -> io::Result<Self> {
        let secret = || -> io::Result<String> {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes).map_err(io::Error::other)?;
            Ok(format!("{:032x}", u128::from_be_bytes(bytes)))
        };
        Ok(Self { port, token: secret()?, ticket: secret()?, is_ticket_spent: false.into() })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    pub fn ticket_address(&self) -> String {
        format!("http://127.0.0.1:{}/{}", self.port, self.ticket)
    }

    /// Returns the response to send in place of the one that a request asks for, if there is one.
    fn intercept(&self, request: &Request) -> Option<Response> {
        let refuse = |why: &'static str| Some((StatusCode::FORBIDDEN, why).into_response());
        let text = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
        let host = text(header::HOST).unwrap_or_default();
        // A browser leaves out the port if it is HTTP's own.
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        if !["127.0.0.1", "localhost"].contains(&name) || port != self.port.to_string() {
            return refuse("The studio answers only at the address that it printed.\n");
        }
        if text(header::ORIGIN).is_some_and(|origin| origin != format!("http://{host}")) {
            return refuse("The studio answers only its own page.\n");
        }
        let mut parts = request.uri().path().split('/').skip(1);
        let secret = parts.next().unwrap_or_default().as_bytes();
        let is = |known: &str| bool::from(secret.ct_eq(known.as_bytes()));
        let to_the_page = || Some(Redirect::to(&format!("/{}/", self.token)).into_response());
        if is(&self.token) {
            // The page's own addresses are relative, which needs the slash.
            if parts.next().is_some() { None } else { to_the_page() }
        } else if is(&self.ticket) && !self.is_ticket_spent.swap(true, Ordering::Relaxed) {
            to_the_page()
        } else {
            refuse("This address lacks the token. Open the one that `studio` printed.\n")
        }
    }
}

/// Passes on the requests that are allowed, and adds the headers that every response needs.
pub(super) async fn guard(
    State(access): State<Arc<Access>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match access.intercept(&request) {
        Some(response) => response,
        None => next.run(request).await,
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response.headers_mut().extend(headers.map(|(name, it)| (name, HeaderValue::from_static(it))));
    response
}

#[cfg(test)]
mod tests {
    use axum::body::Body;

    use super::*;

    #[test]
    fn the_ticket_leads_to_the_page_once() {
        let access = Access::new(4000).unwrap();
        let request = Request::get(access.ticket_address()).header("host", "127.0.0.1:4000");
        let request = request.body(Body::empty()).unwrap();
        assert!(!access.ticket_address().contains(&access.token));

        let first = access.intercept(&request).unwrap();
        assert_eq!(first.headers()["location"], format!("/{}/", access.token));
        assert_eq!(access.intercept(&request).unwrap().status(), StatusCode::FORBIDDEN);
    }
}
