//! Parses and checks a server's address.

use std::fmt;
use std::str::FromStr;

use protocol::RoomCode;
use tokio_tungstenite::tungstenite::http::Uri;

/// A `ws://` or `wss://` address. The default is this machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerUrl(Uri);

impl ServerUrl {
    /// Returns the address with the room's code in its query, so that a proxy can pick the server
    /// that has the room.
    pub(crate) fn for_room(&self, room: Option<RoomCode>) -> String {
        let joint = if self.0.query().is_some() { '&' } else { '?' };
        room.map_or_else(|| self.0.to_string(), |room| format!("{}{joint}room={room}", self.0))
    }
}

impl Default for ServerUrl {
    fn default() -> Self {
        Self(Uri::from_static("ws://127.0.0.1:8769"))
    }
}

impl FromStr for ServerUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_usable = |uri: &Uri| {
            let (Some("ws" | "wss"), Some(authority)) = (uri.scheme_str(), uri.authority()) else {
                return false;
            };
            // A port that is no number would otherwise be taken for the default one.
            let has_port = authority.as_str() != authority.host();
            !authority.host().is_empty() && has_port == authority.port().is_some()
        };
        let uri = text.trim().parse().ok().filter(is_usable);
        uri.map(Self).ok_or_else(|| "expected ws://HOST:PORT or wss://HOST".to_owned())
    }
}

impl fmt::Display for ServerUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.to_string();
        let has_no_path = self.0.path_and_query().is_none_or(|rest| rest == "/");
        f.pad(if has_no_path { text.trim_end_matches('/') } else { &text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_code_joins_whatever_query_there_is() {
        for (given, expected) in [
            ("ws://127.0.0.1:8769", "ws://127.0.0.1:8769/?room=BCDF"),
            (" wss://localhost/chess?key=1 ", "wss://localhost/chess?key=1&room=BCDF"),
            ("ws://[::1]", "ws://[::1]/?room=BCDF"),
        ] {
            let url: ServerUrl = given.parse().unwrap();
            assert_eq!(url.for_room("bcdf".parse().ok()), expected);
            assert_eq!(url.to_string(), given.trim());
        }
    }

    #[test]
    fn what_is_no_websocket_address_is_refused() {
        for text in
            ["", "localhost:8769", "http://localhost", "ws://", "ws://:1", "ws://[::1]:99999"]
        {
            assert!(text.parse::<ServerUrl>().is_err(), "{text}");
        }
    }
}
