//! Relays connections to the server, so that a test can cut them or drop their bytes.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use client::ServerUrl;

/// A relay between clients and a server, which can be cut. It keeps its port while the server is
/// restarted on another.
#[derive(Clone)]
pub struct Relay {
    address: SocketAddr,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    server: Option<SocketAddr>,
    streams: Vec<TcpStream>,
    /// Whether bytes are thrown away: those to the server, and those from it.
    loses: [bool; 2],
}

impl Relay {
    pub fn to(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let line = Self { address: listener.local_addr().unwrap(), state: Arc::default() };
        line.lead_to(Some(server));
        let relay = line.clone();
        thread::spawn(move || listener.incoming().flatten().for_each(|it| relay.connect(it)));
        line
    }

    pub fn url(&self) -> ServerUrl {
        format!("ws://{}", self.address).parse().unwrap()
    }

    /// Points the relay at a server. If that is `None`, new connections are dropped.
    pub fn lead_to(&self, server: Option<SocketAddr>) {
        self.state.lock().unwrap().server = server;
    }

    /// Drops the bytes that go in either direction, until the next cut.
    pub fn lose(&self, to_the_server: bool, from_it: bool) {
        self.state.lock().unwrap().loses = [to_the_server, from_it];
    }

    pub fn cut(&self) {
        let mut state = self.state.lock().unwrap();
        for stream in state.streams.drain(..) {
            let _ = stream.shutdown(Shutdown::Both);
        }
        state.loses = [false; 2];
    }

    fn connect(&self, client: TcpStream) {
        let mut state = self.state.lock().unwrap();
        let Some(Ok(server)) = state.server.map(TcpStream::connect) else { return };
        for (way, (from, to)) in [(&client, &server), (&server, &client)].into_iter().enumerate() {
            to.set_nodelay(true).unwrap();
            let (from, to, line) =
                (from.try_clone().unwrap(), to.try_clone().unwrap(), self.clone());
            thread::spawn(move || line.carry(way, from, to));
        }
        state.streams.extend([client, server]);
    }

    fn carry(&self, way: usize, mut from: TcpStream, mut to: TcpStream) {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            let is_lost = self.state.lock().unwrap().loses[way];
            if !is_lost && to.write_all(&bytes[..count]).is_err() {
                break;
            }
        }
        let _ = to.shutdown(Shutdown::Write);
    }
}
