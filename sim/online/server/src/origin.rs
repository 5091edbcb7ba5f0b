//! Decides which web pages may connect, by the `Origin` and `Host` of their requests.
//!
//! A browser lets any page open a WebSocket to any address, and only says in `Origin` which page
//! it was (RFC 6455, section 10.2). A page can also point its own name at the loopback address,
//! which is called DNS rebinding. It then looks like the server's own, and only `Host` shows it up.

use std::net::IpAddr;
use std::str::FromStr;

use hyper::header::HeaderValue;
use hyper::http::uri::Authority;

/// A name or an IP address, in lower case, and the port if one was written.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Host {
    name: String,
    port: Option<u16>,
}

/// A page's scheme and host (RFC 6454). The scheme's default port is left out.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Origin {
    scheme: String,
    host: Host,
}

/// Tells whether a page may connect: it is allowed by name, or is the server's own.
pub(crate) fn may_connect(origin: &HeaderValue, server: &Host, allowed: &[Origin]) -> bool {
    let origin = origin.to_str().ok().and_then(|text| text.parse::<Origin>().ok());
    origin.is_some_and(|origin| allowed.contains(&origin) || origin.is_served_by(server))
}

/// Tells whether a server on the loopback address may be called this. Any port will do, since a
/// tunnel has its own.
pub(crate) fn is_known_host(host: &Host, allowed: &[Origin]) -> bool {
    host.is_this_machine() || allowed.iter().any(|origin| origin.host.name == host.name)
}

impl Host {
    pub fn parse(text: &str) -> Option<Self> {
        let authority: Authority = text.parse().ok()?;
        let (name, port) = (authority.host(), authority.port_u16());
        // `Authority` also takes a user's name, and a port that is no number.
        let whole = port.map_or_else(|| name.to_owned(), |port| format!("{name}:{port}"));
        let is_valid = whole == text && !name.is_empty() && !name.contains('*');
        is_valid.then(|| Self { name: name.to_ascii_lowercase(), port })
    }

    /// Tells whether the name means this machine without asking DNS (RFC 6761, section 6.3).
    fn is_this_machine(&self) -> bool {
        match self.name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.to_canonical().is_loopback() || address.is_unspecified(),
            Err(_) => self.name == "localhost" || self.name.ends_with(".localhost"),
        }
    }

    fn without_default_port(self, scheme: &str) -> Self {
        match (scheme, self.port) {
            ("http" | "ws", Some(80)) | ("https" | "wss", Some(443)) => Self { port: None, ..self },
            _ => self,
        }
    }
}

impl Origin {
    fn is_served_by(&self, server: &Host) -> bool {
        self.host == server.clone().without_default_port(&self.scheme)
    }
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected SCHEME://HOST or SCHEME://HOST:PORT, with no path or `*`";
        let (scheme, rest) = text.trim().split_once("://").ok_or(EXPECTED)?;
        let scheme = scheme.to_ascii_lowercase();
        let host = Host::parse(rest.strip_suffix('/').unwrap_or(rest)).ok_or(EXPECTED)?;
        Ok(Self { host: host.without_default_port(&scheme), scheme })
    }
}
