//! A real server inside the test's process, on a free port of the loopback address.

use std::net::SocketAddr;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use clap::Parser;
use tempfile::TempDir;
use tokio::sync::oneshot;

/// A running server, which stops on drop.
pub struct Server {
    pub address: SocketAddr,
    /// The server's temporary folder, which tests may use too.
    pub folder: TempDir,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let data = folder.path().join("rooms");
        let flags = ["server", "--listen", "127.0.0.1:0", "--data", data.to_str().unwrap()];
        let config = server::Config::parse_from(flags);
        let (stop, stopped) = oneshot::channel();
        let (bound, address) = mpsc::channel();
        let thread = thread::spawn(move || {
            tokio::runtime::Runtime::new().unwrap().block_on(async {
                let server = server::Server::bind(config).unwrap();
                bound.send(server.address().unwrap()).unwrap();
                server.run(async { drop(stopped.await) }).await;
            });
        });
        Self { address: address.recv().unwrap(), folder, running: Some((stop, thread)) }
    }

    pub fn url(&self) -> String {
        format!("ws://{}", self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
