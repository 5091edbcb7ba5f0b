//! Limits what each client address may do. Limits on a connection alone could be dodged by
//! connecting again.
//!
//! The loopback address has the same limits as any other, since a proxy or a tunnel on this
//! machine gives it to all of its clients.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use protocol::{Cause, Refusal};

use crate::config::Limits;
use crate::token_bucket::TokenBucket;

/// An address may try this many wrong codes and tokens, and then one more each `GUESS_INTERVAL`.
const GUESSES: u32 = 20;
const GUESS_INTERVAL: Duration = Duration::from_secs(3);
const HOUR: Duration = Duration::from_secs(3600);

pub(crate) struct Limiter {
    limits: Limits,
    totals: Mutex<Totals>,
}

#[derive(Default)]
struct Totals {
    connections: u32,
    by_address: HashMap<IpAddr, AddressUsage>,
}

struct AddressUsage {
    connections: u32,
    guesses: TokenBucket,
    new_rooms: TokenBucket,
}

/// Counts one connection against the limits until it is dropped.
pub(crate) struct Permit<'a> {
    limiter: &'a Limiter,
    address: IpAddr,
}

impl Limiter {
    pub fn new(limits: Limits) -> Self {
        Self { limits, totals: Mutex::default() }
    }

    pub fn admit(&self, address: IpAddr) -> Result<Permit<'_>, Refusal> {
        let address = subscriber(address);
        let mut totals = self.totals();
        if totals.connections >= self.limits.max_connections {
            return Err(Refusal::new(Cause::TooManyConnections, "The server is full"));
        }
        let usage = self.usage(&mut totals, address);
        if usage.connections >= self.limits.max_per_address {
            let message = "There are too many connections from your address";
            return Err(Refusal::new(Cause::TooManyConnections, message));
        }
        usage.connections += 1;
        totals.connections += 1;
        Ok(Permit { limiter: self, address })
    }

    pub fn connections(&self) -> u32 {
        self.totals().connections
    }

    /// Forgets the addresses that have no connection and whose limits have refilled.
    pub fn sweep(&self) {
        let now = Instant::now();
        self.totals().by_address.retain(|_, usage| {
            usage.connections > 0 || !usage.guesses.is_full(now) || !usage.new_rooms.is_full(now)
        });
    }

    fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn usage<'a>(&self, totals: &'a mut Totals, address: IpAddr) -> &'a mut AddressUsage {
        let rooms_an_hour = self.limits.max_per_address;
        totals.by_address.entry(address).or_insert_with(|| AddressUsage {
            connections: 0,
            guesses: TokenBucket::new(GUESSES, GUESS_INTERVAL),
            new_rooms: TokenBucket::new(rooms_an_hour, HOUR / rooms_an_hour),
        })
    }
}

impl Permit<'_> {
    pub fn take_new_room(&self) -> Result<(), Refusal> {
        if self.with(|usage| usage.new_rooms.take(Instant::now())) {
            return Ok(());
        }
        Err(Refusal::new(Cause::TooManyRooms, "Your address has made too many rooms; wait a while"))
    }

    pub fn may_guess(&self) -> Result<(), Refusal> {
        let has_a_turn = self.with(|usage| usage.guesses.has_a_turn(Instant::now()));
        if has_a_turn { Ok(()) } else { Err(too_many_guesses()) }
    }

    /// Counts a wrong code or token, and returns the refusal to send. Once the guesses have run
    /// out, the refusal no longer reveals whether the room exists.
    pub fn count_guess(&self, refusal: Refusal) -> Refusal {
        if self.with(|usage| usage.guesses.take(Instant::now())) {
            refusal
        } else {
            too_many_guesses()
        }
    }

    fn with<T>(&self, act: impl FnOnce(&mut AddressUsage) -> T) -> T {
        act(self.limiter.usage(&mut self.limiter.totals(), self.address))
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.with(|usage| usage.connections -= 1);
        self.limiter.totals().connections -= 1;
    }
}

fn too_many_guesses() -> Refusal {
    Refusal::new(Cause::TooManyGuesses, "Too many wrong codes; wait a few seconds")
}

/// Returns the address that limits apply to. One IPv6 subscriber has a whole /64, so that counts as
/// one.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(full) if !full.is_loopback() => {
            Ipv6Addr::from_bits(full.to_bits() >> 64 << 64).into()
        }
        other => other,
    }
}
