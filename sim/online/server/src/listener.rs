//! Runs the server from start to stop: opens the database, accepts sockets, and shuts down.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use protocol::ConnectionId;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::config::Config;
use crate::limiter::Limiter;
use crate::rooms::Rooms;
use crate::shared::Shared;
use crate::store::{Store, Writer};
use crate::{connection, http};

/// Sockets beyond the limit of connections: for handshakes, health checks, the page's files, and
/// telling a client that the server is full.
const SPARE_SOCKETS: u32 = 512;
/// The size of each socket's send buffer. The kernel would otherwise hold megabytes for a client
/// that does not read.
const SEND_BUFFER_BYTES: u32 = 32 << 10;
const BACKLOG: u32 = 4096;
const SWEEP: Duration = Duration::from_secs(60);
/// How long to pause after an error from `accept`, such as running out of files.
const PAUSE: Duration = Duration::from_millis(250);
/// How long clients have to hear that the server is stopping.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(1);

/// A server that has its port and its rooms.
pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
    writer: Writer,
}

impl Server {
    /// Opens the port and the database. Call it inside a Tokio runtime, on which the stored rooms
    /// start at once.
    ///
    /// # Errors
    ///
    /// Fails if the port or the database cannot be opened.
    pub fn bind(config: Config) -> Result<Self> {
        let listener =
            listen(config.listen).with_context(|| format!("cannot listen on {}", config.listen))?;
        raise_file_limit(config.limits.max_connections + 2 * SPARE_SOCKETS);
        let (store, writer, stored) = Store::open(&config.data)?;
        let shared = Shared {
            limiter: Limiter::new(config.limits),
            rooms: Rooms::restore(&config, store.clone(), stored),
            store,
            stopping: CancellationToken::new(),
            config,
        };
        Ok(Self { listener, shared: Arc::new(shared), writer })
    }

    /// Returns the address that the server listens on, with the real port.
    ///
    /// # Errors
    ///
    /// Fails if the system cannot report it.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until `stop` ends. Then it tells its clients, and closes the database.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { listener, shared, writer } = self;
        tracing::info!(rooms = shared.rooms.count(), data = ?shared.config.data, "started");
        if let Ok(address) = listener.local_addr() {
            tracing::info!("to play in a browser, open {}", page_url(address));
        }
        let connections = TaskTracker::new();
        tokio::select! {
            () = accept(listener, &shared, &connections) => {}
            () = sweep(&shared.limiter) => {}
            () = stop => {}
        }

        tracing::info!(connections = shared.limiter.connections(), "stopping");
        // The database is closed first, so that the time spent closing connections is on nobody's
        // clock.
        let _ = tokio::task::spawn_blocking(|| writer.finish()).await;
        shared.stopping.cancel();
        connections.close();
        let _ = tokio::time::timeout(SHUTDOWN_TIMEOUT, connections.wait()).await;
        tracing::info!("stopped");
    }
}

/// Returns where this machine finds the page. A browser cannot open the address that means "any".
fn page_url(address: SocketAddr) -> String {
    match address.ip().is_unspecified() {
        true => format!("http://localhost:{}/", address.port()),
        false => format!("http://{address}/"),
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // This lets a restarted server get its port back. On Windows it would let two servers share
    // one.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Raises the limit on open files. Many systems start a process with 1,024, and let it take more.
fn raise_file_limit(wanted: u32) {
    let allowed = rlimit::increase_nofile_limit(wanted.into()).unwrap_or(0);
    if allowed < wanted.into() {
        tracing::warn!("only {allowed} files may be open, and --max-connections needs {wanted}");
    }
}

async fn accept(listener: TcpListener, shared: &Arc<Shared>, connections: &TaskTracker) {
    let sockets = shared.config.limits.max_connections + SPARE_SOCKETS;
    let sockets = Arc::new(Semaphore::new(sockets as usize));
    for id in (1..).map(ConnectionId) {
        let Ok(permit) = Arc::clone(&sockets).acquire_owned().await else { return };
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(PAUSE).await;
                continue;
            }
        };
        // Each message is small, and someone is waiting for it.
        let _ = stream.set_nodelay(true);
        let shared = Arc::clone(shared);
        connections.spawn(async move {
            if let Some((stream, address)) = http::serve_request(stream, peer.ip(), &shared).await {
                connection::serve(stream, id, address, &shared).await;
            }
            drop(permit);
        });
    }
}

async fn sweep(limiter: &Limiter) {
    loop {
        tokio::time::sleep(SWEEP).await;
        limiter.sweep();
    }
}
