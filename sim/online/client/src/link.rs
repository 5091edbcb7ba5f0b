//! Runs one WebSocket on a thread of its own, so that a front end never waits for the network.

use std::io::ErrorKind;
use std::sync::mpsc as blocking;
use std::thread;
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use protocol::{ToClient, ToServer};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

/// How long the server may be silent before the connection counts as dead. A dead connection gives
/// no error, so the server is pinged to make it answer.
const TIMEOUT: Duration = Duration::from_secs(6);
const PING_INTERVAL: Duration = Duration::from_secs(2);
/// How long dropping a link waits for its last messages to go out.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);
/// The largest message accepted. The state of the longest possible game is about half of this.
const LARGEST_MESSAGE: usize = 1 << 20;
/// Reading pauses while this many messages wait to be taken.
const BACKLOG: usize = 64;
const NO_ANSWER: &str = "it does not answer";
const HUNG_UP: &str = "it hung up";

pub(crate) enum Incoming {
    /// A message, and when it arrived, which is needed to run its clocks on.
    Message(ToClient, Instant),
    /// The link has ended, and nothing follows. The reason is worded to follow the server's
    /// address.
    Ended(String),
}

pub(crate) struct Link {
    outgoing: Option<mpsc::UnboundedSender<ToServer>>,
    incoming: mpsc::Receiver<Incoming>,
    /// Disconnects when the thread ends.
    finished: blocking::Receiver<()>,
}

impl Link {
    /// Starts to connect. Messages that are sent meanwhile are queued.
    pub fn open(url: String) -> Self {
        let (outgoing, queue) = mpsc::unbounded_channel();
        let (inbox, incoming) = mpsc::channel(BACKLOG);
        let (running, finished) = blocking::channel();
        thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let ended = match &runtime {
                Ok(runtime) => runtime.block_on(run_socket(&url, queue, &inbox)),
                Err(error) => Err(error.to_string()),
            };
            if let Err(why) = ended {
                let _ = inbox.blocking_send(Incoming::Ended(why));
            }
            drop(running);
        });
        Self { outgoing: Some(outgoing), incoming, finished }
    }

    /// Queues a message. If the link has ended, [`Link::next`] reports that.
    pub fn send(&self, message: ToServer) {
        if let Some(outgoing) = &self.outgoing {
            let _ = outgoing.send(message);
        }
    }

    pub fn next(&mut self) -> Option<Incoming> {
        match self.incoming.try_recv() {
            Ok(incoming) => Some(incoming),
            Err(mpsc::error::TryRecvError::Empty) => None,
            Err(mpsc::error::TryRecvError::Disconnected) => Some(Incoming::Ended(HUNG_UP.into())),
        }
    }
}

impl Drop for Link {
    /// Waits briefly for the queue to be sent, since it may hold a resignation and the program may
    /// be about to exit.
    fn drop(&mut self) {
        self.outgoing = None;
        self.incoming.close();
        let _ = self.finished.recv_timeout(CLOSE_TIMEOUT);
    }
}

/// Connects, and carries messages both ways. Returns `Ok` only when the link is dropped.
async fn run_socket(
    url: &str,
    mut queue: mpsc::UnboundedReceiver<ToServer>,
    inbox: &mpsc::Sender<Incoming>,
) -> Result<(), String> {
    let config = WebSocketConfig::default()
        .max_frame_size(Some(LARGEST_MESSAGE))
        .max_message_size(Some(LARGEST_MESSAGE));
    let (mut socket, _) = tokio::select! {
        connected = with_timeout(connect_async_with_config(url, Some(config), true)) => connected?,
        () = inbox.closed() => return Ok(()),
    };

    let mut pings = tokio::time::interval(PING_INTERVAL);
    pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let mut heard_at = Instant::now();
    loop {
        tokio::select! {
            biased;
            message = queue.recv() => match message {
                Some(message) => with_timeout(socket.send(Message::text(message.to_json()))).await?,
                None => break,
            },
            frame = socket.next() => {
                heard_at = Instant::now();
                if let Some(message) = read(frame)? {
                    let _ = inbox.send(Incoming::Message(message, heard_at)).await;
                }
            }
            _ = pings.tick() => match heard_at.elapsed() < TIMEOUT {
                true => with_timeout(socket.send(Message::Ping(Bytes::new()))).await?,
                false => return Err(NO_ANSWER.to_owned()),
            },
        }
    }
    // The server's own closing frame shows that it has read everything before ours.
    let normal = CloseFrame { code: CloseCode::Normal, reason: "".into() };
    with_timeout(socket.close(Some(normal))).await?;
    let _ = timeout(CLOSE_TIMEOUT, socket.count()).await;
    Ok(())
}

fn read(frame: Option<Result<Message, Error>>) -> Result<Option<ToClient>, String> {
    match frame.transpose().map_err(explain)? {
        None | Some(Message::Close(_)) => Err(HUNG_UP.to_owned()),
        Some(Message::Text(json)) => match ToClient::from_json(&json) {
            Ok(message) => Ok(Some(message)),
            Err(error) => Err(format!("it sent something unreadable: {error}")),
        },
        Some(_) => Ok(None),
    }
}

async fn with_timeout<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, String> {
    timeout(TIMEOUT, work).await.map_err(|_| NO_ANSWER)?.map_err(explain)
}

fn explain(error: Error) -> String {
    match error {
        Error::Io(error) if error.kind() == ErrorKind::ConnectionRefused => {
            "no server is running there".to_owned()
        }
        Error::Io(error) => error.to_string(),
        Error::Http(response) => format!("it answered {}", response.status()),
        other => other.to_string(),
    }
}
