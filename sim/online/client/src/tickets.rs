//! Saves seats on disk as tickets, so that a game can be resumed after its program is restarted.
//!
//! Each ticket is a file of its own, locked while it is played. Two players can therefore share one
//! machine, and neither is offered the other's seat.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use protocol::{Name, RoomCode, ToServer, Token};
use serde::{Deserialize, Serialize};

use crate::url::ServerUrl;

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 16 << 10;

/// The folder that a user's seats are kept in. A user with no home folder has none, and keeps none.
#[derive(Clone, Debug)]
pub struct Tickets(Option<PathBuf>);

/// A saved seat, with everything that is needed to resume it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ticket {
    version: u32,
    server: String,
    /// The seat's room.
    pub room: RoomCode,
    /// The player's name.
    pub name: Name,
    token: Token,
    #[serde(skip)]
    path: PathBuf,
}

/// A lock that marks a ticket as in use until it is dropped.
pub(crate) struct TicketLock {
    path: PathBuf,
    lock: File,
}

/// Returns the game's folder in the place where this system keeps programs' state, or `None` if the
/// user has no home.
pub fn state_folder() -> Option<PathBuf> {
    let base = etcetera::choose_base_strategy().ok()?;
    Some(base.state_dir().unwrap_or_else(|| base.data_dir()).join("gridsprite-chess"))
}

impl Tickets {
    /// Uses the folder where this system keeps programs' state.
    pub fn of_this_user() -> Self {
        Self(state_folder())
    }

    /// Uses the given folder.
    pub fn at(folder: &Path) -> Self {
        Self(Some(folder.to_owned()))
    }

    /// Returns the tickets for `server` that no program is using, latest first.
    pub fn unused(&self, server: &ServerUrl) -> Vec<Ticket> {
        let Some(folder) = &self.0 else { return Vec::new() };
        // If this fails, the seats are still worth offering.
        let _ = close_to_others(folder);
        let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
        let mut tickets: Vec<Ticket> =
            entries.flatten().filter_map(|entry| read(&entry.path())).collect();
        tickets.retain(|ticket| ticket.version == VERSION && ticket.server == server.to_string());
        tickets.sort_by_cached_key(|ticket| {
            Reverse(ticket.path.metadata().and_then(|file| file.modified()).ok())
        });
        tickets
    }

    pub(crate) fn keep(
        &self,
        server: &ServerUrl,
        room: RoomCode,
        name: Name,
        token: Token,
    ) -> io::Result<TicketLock> {
        let folder = self.0.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        fs::create_dir_all(folder)?;
        close_to_others(folder)?;
        // `tempfile` gives the file a unique name, and lets only its owner read it.
        let prefix = format!("{room}-");
        let mut file =
            tempfile::Builder::new().prefix(&prefix).suffix(".json").tempfile_in(folder)?;
        // Some file systems have no locks, and the seat is still worth keeping there.
        let _ = file.as_file().lock();
        let server = server.to_string();
        let ticket = Ticket { version: VERSION, server, room, name, token, path: PathBuf::new() };
        file.write_all(&serde_json::to_vec(&ticket)?)?;
        let (lock, path) = file.keep()?;
        Ok(TicketLock { path, lock })
    }
}

/// Makes the folder its owner's alone. Even a file's name is a secret: it has the room's code,
/// which lets anyone read the chat.
#[cfg(unix)]
fn close_to_others(folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    fs::set_permissions(folder, fs::Permissions::from_mode(0o700))
}

/// Does nothing, since Windows keeps a user's application data from other users.
#[cfg(not(unix))]
fn close_to_others(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// Reads a ticket. Gives `None` if the file is in use, or is no ticket.
fn read(path: &Path) -> Option<Ticket> {
    if !path.is_file() {
        return None;
    }
    let file = File::open(path).ok()?;
    if matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
        return None;
    }
    let mut json = Vec::new();
    file.take(LARGEST_FILE).read_to_end(&mut json).ok()?;
    Some(Ticket { path: path.to_owned(), ..serde_json::from_slice(&json).ok()? })
}

impl Ticket {
    pub(crate) fn message(&self) -> ToServer {
        ToServer::Resume { room: self.room, token: self.token.clone() }
    }

    pub(crate) fn hold(&self) -> Option<TicketLock> {
        let lock = File::open(&self.path).ok()?;
        // If someone else has just taken it, the server gives the seat to whoever comes last.
        let _ = lock.try_lock();
        Some(TicketLock { path: self.path.clone(), lock })
    }
}

impl TicketLock {
    /// Deletes the ticket of a seat that is gone. If that fails, it costs one refusal later.
    pub fn discard(self) {
        drop(self.lock);
        let _ = fs::remove_file(self.path);
    }
}
