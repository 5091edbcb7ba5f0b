//! The server's flags.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, value_parser};
use protocol::Timeouts;

use crate::codes::FirstLetters;
use crate::origin::Origin;

/// Rooms for online chess.
#[derive(Parser)]
#[command(name = "server", version)]
pub struct Config {
    /// Where to listen; port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8769")]
    pub(crate) listen: SocketAddr,
    /// The folder for the database
    #[arg(long, value_name = "FOLDER", default_value = "rooms/")]
    pub(crate) data: PathBuf,
    /// Take each client's address from the last entry of X-Forwarded-For
    #[arg(long)]
    pub(crate) behind_proxy: bool,
    /// Let the web pages of this origin connect, as in `https://chess.example.com`; may be repeated
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',')]
    pub(crate) allow_origin: Vec<Origin>,
    /// The letters that this server's room codes may start with
    #[arg(long, value_name = "FIRST-LAST", default_value = "A-Z")]
    pub(crate) codes: FirstLetters,
    /// How much to log to standard error: off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log: tracing::level_filters::LevelFilter,
    #[command(flatten)]
    pub(crate) limits: Limits,
    #[command(flatten)]
    pub(crate) waits: Waits,
}

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// Rooms at once
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = count())]
    pub max_rooms: u32,
    /// Connections at once
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = count())]
    pub max_connections: u32,
    /// Connections at once from one address, and its new rooms an hour
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = count())]
    pub max_per_address: u32,
    /// Messages a second on a connection, which may send ten seconds' worth at once
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = count())]
    pub max_rate: u32,
}

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Waiting")]
pub(crate) struct Waits {
    /// A player who is not connected for this long forfeits
    #[arg(long, value_name = "SECONDS", value_parser = count())]
    #[arg(default_value_t = seconds(Timeouts::DEFAULT.away_ms))]
    forfeit_after: u32,
    /// A room with no clock running is dropped when its players do nothing for this long
    #[arg(long, value_name = "SECONDS", value_parser = count())]
    #[arg(default_value_t = seconds(Timeouts::DEFAULT.idle_ms))]
    drop_idle_after: u32,
    /// The same, once its game has ended
    #[arg(long, value_name = "SECONDS", value_parser = count())]
    #[arg(default_value_t = seconds(Timeouts::DEFAULT.ended_ms))]
    drop_ended_after: u32,
    /// A connection is closed when it answers no ping, or enters no room, for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = count())]
    drop_silent_after: u32,
}

impl Waits {
    pub fn timeouts(self) -> Timeouts {
        let ms = |seconds: u32| u64::from(seconds) * 1000;
        Timeouts {
            away_ms: ms(self.forfeit_after),
            idle_ms: ms(self.drop_idle_after),
            ended_ms: ms(self.drop_ended_after),
        }
    }

    pub fn silence(self) -> Duration {
        Duration::from_secs(self.drop_silent_after.into())
    }
}

fn count() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=10_000_000)
}

fn seconds(ms: u64) -> u32 {
    (ms / 1000) as u32
}
