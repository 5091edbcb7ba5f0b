//! Serves one WebSocket: passes its messages to its room, and sends what arrives in its outbox.

mod membership;

use std::net::IpAddr;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use protocol::{Cause, ConnectionId, LARGEST_MESSAGE, Refusal, ToClient, ToServer};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

use self::membership::Membership;
use crate::outbox::{Outbox, Outgoing};
use crate::shared::Shared;
use crate::token_bucket::TokenBucket;

/// A connection may send this many seconds' worth of messages at once.
const BURST_SECONDS: u32 = 10;
/// A connection is closed after this many messages in a row have come too fast.
const MAX_IN_EXCESS: u32 = 20;
/// How long a client has to take its last messages, and how much more it may send meanwhile.
const LINGER: Duration = Duration::from_secs(10);
const LINGER_BYTES: u64 = 16 << 20;

type Socket = WebSocketStream<TokioIo<Upgraded>>;

/// Why a connection ends.
enum Closing {
    /// The client has sent its closing frame, or is gone.
    ByClient,
    /// The client has left its room.
    Left,
    /// The client is sent this refusal, and then a closing frame with this code.
    Refused(Refusal, CloseCode),
}

impl From<Refusal> for Closing {
    /// Picks the code from RFC 6455, section 7.4.1. 1013, "try again later", is from IANA's registry.
    fn from(refusal: Refusal) -> Self {
        let code = match refusal.cause {
            Cause::RoomClosed | Cause::Replaced => CloseCode::Normal,
            Cause::ShuttingDown => CloseCode::Away,
            Cause::TooLarge => CloseCode::Size,
            Cause::TooManyConnections => CloseCode::Again,
            _ => CloseCode::Policy,
        };
        Self::Refused(refusal, code)
    }
}

struct Connection<'a> {
    socket: &'a mut Socket,
    shared: &'a Shared,
    membership: Membership<'a>,
    queue: mpsc::Receiver<Outgoing>,
    messages: TokenBucket,
    in_excess: u32,
    opened_at: Instant,
    heard_at: Instant,
}

pub(crate) async fn serve(stream: Upgraded, id: ConnectionId, address: IpAddr, shared: &Shared) {
    let config = WebSocketConfig::default()
        // The default of 128 KiB would be nearly all of the server's memory.
        .read_buffer_size(1024)
        .max_frame_size(Some(LARGEST_MESSAGE))
        .max_message_size(Some(LARGEST_MESSAGE));
    let mut socket =
        Socket::from_raw_socket(TokioIo::new(stream), Role::Server, Some(config)).await;

    tracing::debug!(connection = id.0, %address, "connected");
    let closing = match shared.limiter.admit(address) {
        Ok(permit) => {
            let (outbox, queue) = Outbox::new(id);
            let membership = Membership::new(outbox, permit, &shared.rooms);
            Connection::new(&mut socket, shared, membership, queue).run().await
        }
        Err(refusal) => refusal.into(),
    };
    match &closing {
        Closing::ByClient
        | Closing::Left
        | Closing::Refused(_, CloseCode::Normal | CloseCode::Away) => {
            tracing::debug!(connection = id.0, "closed");
        }
        Closing::Refused(Refusal { cause, .. }, _) => {
            tracing::warn!(connection = id.0, %address, ?cause, "cut off");
        }
    }
    // Whatever goes wrong now, there is nobody left to tell.
    let _ = timeout(LINGER, hang_up(socket, closing)).await;
}

impl<'a> Connection<'a> {
    fn new(
        socket: &'a mut Socket,
        shared: &'a Shared,
        membership: Membership<'a>,
        queue: mpsc::Receiver<Outgoing>,
    ) -> Self {
        let rate = shared.config.limits.max_rate;
        let messages = TokenBucket::new(rate * BURST_SECONDS, Duration::from_secs(1) / rate);
        let now = Instant::now();
        Self {
            socket,
            shared,
            membership,
            queue,
            messages,
            in_excess: 0,
            opened_at: now,
            heard_at: now,
        }
    }

    async fn run(mut self) -> Closing {
        let period = self.shared.config.waits.silence() / 3;
        let mut pings = interval_at(self.opened_at + period, period);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let step = tokio::select! {
                // The outbox comes before the socket, so that answers keep the order of requests.
                biased;
                Some(outgoing) = self.queue.recv() => match outgoing {
                    Outgoing::Text(json) => self.send(Message::Text(json)).await,
                    Outgoing::Close(refusal) => Err(refusal.map_or(Closing::Left, Closing::from)),
                },
                () = self.membership.outbox.overflowed() => Err(too_slow()),
                () = self.shared.stopping.cancelled() => {
                    Err(closing(Cause::ShuttingDown, "The server is shutting down"))
                }
                _ = pings.tick() => self.ping().await,
                frame = self.socket.next() => self.receive(frame).await,
            };
            if let Err(closing) = step {
                return closing;
            }
        }
    }

    async fn send(&mut self, frame: Message) -> Result<(), Closing> {
        let sending = timeout(self.shared.config.waits.silence(), self.socket.send(frame));
        tokio::select! {
            sent = sending => sent.map_err(|_| too_slow())?.map_err(|_| Closing::ByClient),
            () = self.membership.outbox.overflowed() => Err(too_slow()),
        }
    }

    async fn ping(&mut self) -> Result<(), Closing> {
        let silence = self.shared.config.waits.silence();
        if self.heard_at.elapsed() >= silence {
            return Err(closing(Cause::Idle, "The connection was silent for too long"));
        }
        if !self.membership.is_in_a_room() && self.opened_at.elapsed() >= silence {
            return Err(closing(Cause::Idle, "The connection entered no room in time"));
        }
        self.send(Message::Ping(Bytes::new())).await
    }

    async fn receive(&mut self, frame: Option<Result<Message, Error>>) -> Result<(), Closing> {
        let frame = match frame {
            None | Some(Ok(Message::Close(_))) => return Err(Closing::ByClient),
            Some(Err(error)) => return Err(closing_after_error(&error)),
            Some(Ok(frame)) => frame,
        };
        self.heard_at = Instant::now();
        let answer = match self.check_rate()? {
            Some(refusal) => Err(refusal),
            None => self.handle_frame(frame).await,
        };
        if let Err(refusal) = answer {
            let Outbox { connection, .. } = self.membership.outbox;
            tracing::debug!(connection = connection.0, cause = ?refusal.cause, "refused");
            self.membership.outbox.put(Outgoing::Text(ToClient::Error(refusal).to_json().into()));
        }
        Ok(())
    }

    /// Counts a frame of any kind against the rate limit, and returns a refusal if it came too
    /// soon.
    fn check_rate(&mut self) -> Result<Option<Refusal>, Closing> {
        if self.messages.take(self.heard_at.into_std()) {
            self.in_excess = 0;
            return Ok(None);
        }
        self.in_excess += 1;
        let rate = self.shared.config.limits.max_rate;
        let refusal =
            Refusal::new(Cause::TooFast, format!("Slow down to {rate} messages a second"));
        if self.in_excess >= MAX_IN_EXCESS { Err(refusal.into()) } else { Ok(Some(refusal)) }
    }

    async fn handle_frame(&mut self, frame: Message) -> Result<(), Refusal> {
        match frame {
            Message::Text(json) => self.membership.send(ToServer::from_json(&json)?).await,
            Message::Binary(_) => {
                Err(Refusal::new(Cause::BadMessage, "A message is JSON in a text frame"))
            }
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) | Message::Frame(_) => Ok(()),
        }
    }
}

fn closing(cause: Cause, message: &str) -> Closing {
    Refusal::new(cause, message).into()
}

fn too_slow() -> Closing {
    closing(Cause::TooSlow, "You have not been reading what the server sends")
}

/// Decides how to close after a read error. Nothing more can be read, so every error closes.
fn closing_after_error(error: &Error) -> Closing {
    use tokio_tungstenite::tungstenite::error::ProtocolError::ResetWithoutClosingHandshake;

    let bad_message = || Refusal::new(Cause::BadMessage, error.to_string());
    match error {
        Error::Capacity(_) => {
            closing(Cause::TooLarge, &format!("A message has at most {LARGEST_MESSAGE} bytes"))
        }
        Error::Protocol(ResetWithoutClosingHandshake) => Closing::ByClient,
        Error::Utf8(_) => Closing::Refused(bad_message(), CloseCode::Invalid),
        Error::Protocol(_) => Closing::Refused(bad_message(), CloseCode::Protocol),
        _ => Closing::ByClient,
    }
}

async fn hang_up(mut socket: Socket, closing: Closing) -> Result<(), Error> {
    let close = |code| Message::Close(Some(CloseFrame { code, reason: "".into() }));
    match closing {
        // This sends the echo of the client's own closing frame.
        Closing::ByClient => SinkExt::close(&mut socket).await?,
        Closing::Left => socket.send(close(CloseCode::Normal)).await?,
        Closing::Refused(refusal, code) => {
            socket.send(Message::text(ToClient::Error(refusal).to_json())).await?;
            socket.send(close(code)).await?;
        }
    }
    // Closing a socket that has unread bytes resets it, and the client would lose the refusal.
    let stream = socket.get_mut();
    stream.shutdown().await?;
    tokio::io::copy(&mut stream.take(LINGER_BYTES), &mut tokio::io::sink()).await?;
    Ok(())
}
