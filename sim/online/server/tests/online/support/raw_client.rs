//! Talks to the server in plain JSON.

use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Error, Message, WebSocket};

use super::{PATIENCE, ServerProcess};

/// A client that knows only JSON, and none of the protocol's types.
pub struct RawClient {
    pub socket: WebSocket<TcpStream>,
    /// The `seated` message, once one has arrived.
    pub seat: Value,
    /// The code of the server's closing frame, once one has arrived.
    pub close_code: Option<u16>,
}

impl RawClient {
    pub fn connect(server: &ServerProcess) -> Self {
        Self::forwarded(server, None)
    }

    /// Connects with the header that a proxy adds. The socket is still on the loopback address.
    pub fn forwarded(server: &ServerProcess, forwarded_for: Option<&str>) -> Self {
        let stream = TcpStream::connect(server.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut request = format!("ws://{}", server.address).into_client_request().unwrap();
        if let Some(addresses) = forwarded_for {
            request.headers_mut().insert("X-Forwarded-For", addresses.parse().unwrap());
        }
        let (socket, _) = tungstenite::client(request, stream).unwrap();
        Self { socket, seat: Value::Null, close_code: None }
    }

    /// Connects, and enters a room with this message.
    pub fn entering(server: &ServerProcess, message: Value) -> (Self, Value) {
        let mut client = Self::connect(server);
        client.send(message);
        let state = client.state();
        (client, state)
    }

    /// White and Black, in a game that has just begun.
    pub fn pair(server: &ServerProcess, seconds: Option<u32>) -> [Self; 2] {
        let create = json!({"type": "create", "name": "Ann", "seconds": seconds});
        let (mut white, _) = Self::entering(server, create);
        let join = json!({"type": "join", "room": white.seat["room"], "name": "Bob"});
        let (mut black, _) = Self::entering(server, join);
        white.state();
        white.send(json!({"type": "start"}));
        assert_eq!([&white.state()["status"], &black.state()["status"]], ["playing"; 2]);
        [white, black]
    }

    pub fn watch(&self) -> Value {
        json!({"type": "watch", "room": self.seat["room"]})
    }

    pub fn resume(&self) -> Value {
        json!({"type": "resume", "room": self.seat["room"], "token": self.seat["token"]})
    }

    pub fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    pub fn play(&mut self, uci: &str) {
        self.send(json!({"type": "move", "uci": uci}));
    }

    /// Returns the next message, or `None` once the connection is closed.
    pub fn next(&mut self) -> Option<Value> {
        loop {
            match self.socket.read() {
                Ok(Message::Text(json)) => return Some(serde_json::from_str(&json).unwrap()),
                Err(Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => {
                    panic!("the server says nothing")
                }
                Ok(Message::Close(frame)) => {
                    self.close_code = frame.map(|frame| frame.code.into());
                    return None;
                }
                Err(_) => return None,
                Ok(_) => {}
            }
        }
    }

    /// Returns the next message, which must be a `state`. A `seated` before it is stored in `seat`.
    #[track_caller]
    pub fn state(&mut self) -> Value {
        let mut message = self.next().unwrap();
        if message["type"] == "seated" {
            self.seat = std::mem::replace(&mut message, self.next().unwrap());
        }
        assert_eq!(message["type"], "state", "{message}");
        message
    }

    /// Returns the code of the next message, which must be an error.
    #[track_caller]
    pub fn refusal(&mut self) -> String {
        let message = self.next().unwrap();
        assert_eq!(message["type"], "error", "{message}");
        assert_ne!(message["message"].as_str().unwrap(), "");
        message["code"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn refused(&mut self, message: Value) -> String {
        self.send(message);
        self.refusal()
    }

    /// Returns the code of the next message, which must be an error and the connection's last.
    #[track_caller]
    pub fn closing_error(&mut self) -> String {
        let code = self.refusal();
        assert_eq!(self.next(), None);
        code
    }

    /// Plays a move for each side, in a game that has had none.
    #[track_caller]
    pub fn play_on(pair: &mut [Self; 2]) {
        for (side, uci) in [(0, "e2e4"), (1, "e7e5")] {
            pair[side].play(uci);
            for player in pair.iter_mut() {
                assert_eq!(player.state()["moves"][side], uci);
            }
        }
    }
}
