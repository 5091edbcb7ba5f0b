//! Serves rooms for online chess, adding WebSockets, timers and a database to [`protocol::Room`].
//!
//! Each connection is a task, and so is each room. A connection hands its room one message at a
//! time. The room stores what changed, and only then puts messages into its connections' outboxes,
//! for which it never waits. One thread writes to the database, many rooms to a transaction.
//!
//! The same port serves a web page that plays, whose files are in the folder `page`.

mod codes;
mod config;
mod connection;
mod http;
mod limiter;
mod listener;
mod origin;
mod outbox;
mod room_task;
mod rooms;
mod shared;
mod site;
mod store;
mod token_bucket;

pub use config::Config;
pub use listener::Server;
