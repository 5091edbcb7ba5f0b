//! Connects a player or a watcher to an online room, for any front end.
//!
//! A [`Session`] keeps a [`game::Contest`] in step with the server, and never blocks. The front end
//! plays and draws that contest as it would any other.
//!
//! ```no_run
//! use client::{Entry, ServerUrl, Session, Tickets};
//!
//! let entry = Entry::Join { room: "BCDF".parse()?, name: None };
//! let mut session = Session::open(ServerUrl::default(), entry, Tickets::of_this_user());
//! let mut contest = game::Contest::online();
//! loop {
//!     for event in session.sync(&mut contest) {
//!         println!("{event:?}");
//!     }
//!     // Here go input, `contest.play`, and drawing.
//! }
//! # Ok::<(), String>(())
//! ```

mod entry;
mod link;
mod session;
mod tickets;
mod url;

pub use entry::Entry;
pub use session::{ChatLine, Connection, Session};
pub use tickets::{Ticket, Tickets, state_folder};
pub use url::ServerUrl;
