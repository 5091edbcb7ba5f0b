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

use crate::allowance::Allowance;
use crate::config::Limits;

/// An address may try this many wrong codes and tokens, and then one more each `GUESS_INTERVAL`.
const GUESSES: u32 = 20;
const GUESS_INTERVAL: Duration = Duration::from_secs(3);
const HOUR: Duration = Duration::from_secs(3600);

pub(crate) struct Gate {
    limits: Limits,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    connections: u32,
    visitors: HashMap<IpAddr, Visitor>,
}

struct Visitor {
    connections: u32,
    guesses: Allowance,
    new_rooms: Allowance,
}

/// Counts one connection against the limits until it is dropped.
pub(crate) struct Pass<'a> {
    gate: &'a Gate,
    address: IpAddr,
}

impl Gate {
    pub fn new(limits: Limits) -> Self {
        Self { limits, ledger: Mutex::default() }
    }

    pub fn admit(&self, address: IpAddr) -> Result<Pass<'_>, Refusal> {
        let address = subscriber(address);
        let mut ledger = self.ledger();
        if ledger.connections >= self.limits.max_connections {
            return Err(Refusal::new(Cause::TooManyConnections, "The server is full"));
        }
        let visitor = self.visitor(&mut ledger, address);
        if visitor.connections >= self.limits.max_per_address {
            let message = "There are too many connections from your address";
            return Err(Refusal::new(Cause::TooManyConnections, message));
        }
        visitor.connections += 1;
        ledger.connections += 1;
        Ok(Pass { gate: self, address })
    }

    pub fn connections(&self) -> u32 {
        self.ledger().connections
    }

    /// Forgets the addresses that have no connection and whose limits have refilled.
    pub fn sweep(&self) {
        let now = Instant::now();
        self.ledger().visitors.retain(|_, visitor| {
            visitor.connections > 0
                || !visitor.guesses.is_full(now)
                || !visitor.new_rooms.is_full(now)
        });
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn visitor<'a>(&self, ledger: &'a mut Ledger, address: IpAddr) -> &'a mut Visitor {
        let rooms_an_hour = self.limits.max_per_address;
        ledger.visitors.entry(address).or_insert_with(|| Visitor {
            connections: 0,
            guesses: Allowance::new(GUESSES, GUESS_INTERVAL),
            new_rooms: Allowance::new(rooms_an_hour, HOUR / rooms_an_hour),
        })
    }
}

impl Pass<'_> {
    pub fn take_new_room(&self) -> Result<(), Refusal> {
        if self.with(|visitor| visitor.new_rooms.take(Instant::now())) {
            return Ok(());
        }
        Err(Refusal::new(Cause::TooManyRooms, "Your address has made too many rooms; wait a while"))
    }

    pub fn may_guess(&self) -> Result<(), Refusal> {
        let has_a_turn = self.with(|visitor| visitor.guesses.has_a_turn(Instant::now()));
        if has_a_turn { Ok(()) } else { Err(too_many_guesses()) }
    }

    /// Counts a wrong code or token, and returns the refusal to send. Once the guesses have run
    /// out, the refusal no longer reveals whether the room exists.
    pub fn count_guess(&self, refusal: Refusal) -> Refusal {
        if self.with(|visitor| visitor.guesses.take(Instant::now())) {
            refusal
        } else {
            too_many_guesses()
        }
    }

    fn with<T>(&self, act: impl FnOnce(&mut Visitor) -> T) -> T {
        act(self.gate.visitor(&mut self.gate.ledger(), self.address))
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        self.with(|visitor| visitor.connections -= 1);
        self.gate.ledger().connections -= 1;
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
