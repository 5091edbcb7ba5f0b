//! Keeps the directory of rooms, and starts a task for each.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use protocol::{Cause, Refusal, Room, RoomCode, Timeouts, ToServer};

use crate::codes::{FirstLetters, random_token};
use crate::config::Config;
use crate::outbox::Outbox;
use crate::room_task::{RoomHandle, RoomTask};
use crate::store::{Store, Stored};

/// How many random codes to try. If all are taken, almost none is free.
const TRIES: usize = 100;

type Directory = HashMap<RoomCode, Listing>;

/// What a code that is in use stands for.
enum Listing {
    Open(RoomHandle),
    /// A stored record that cannot be read, which no new room may overwrite.
    Damaged,
}

pub(crate) struct Rooms {
    directory: Arc<Mutex<Directory>>,
    store: Store,
    first_letters: FirstLetters,
    timeouts: Timeouts,
    most: usize,
}

impl Rooms {
    /// Restarts the rooms that were stored.
    pub fn restore(config: &Config, store: Store, stored: Stored) -> Self {
        let rooms = Self {
            directory: Arc::default(),
            store,
            first_letters: config.codes.clone(),
            timeouts: config.waits.timeouts(),
            most: config.limits.max_rooms as usize,
        };
        let now = rooms.store.now();
        for (code, record) in stored {
            let room =
                record.ok().and_then(|it| Room::restore(it, rooms.timeouts, random_token, now));
            let Some(room) = room.filter(|room| room.code() == code) else {
                tracing::error!(room = %code, "its record is damaged, and is left as it is");
                lock(&rooms.directory).insert(code, Listing::Damaged);
                continue;
            };
            let (room_task, handle) = RoomTask::new(room, rooms.store.clone());
            lock(&rooms.directory).insert(code, Listing::Open(handle));
            rooms.spawn(code, room_task);
        }
        rooms
    }

    pub fn count(&self) -> usize {
        lock(&self.directory).values().filter(|listing| matches!(listing, Listing::Open(_))).count()
    }

    pub fn find(&self, code: RoomCode) -> Result<RoomHandle, Refusal> {
        match lock(&self.directory).get(&code) {
            Some(Listing::Open(handle)) => Ok(handle.clone()),
            Some(Listing::Damaged) | None => Err(Refusal::no_such_room(code)),
        }
    }

    /// Opens a room with its host's `create` message.
    pub async fn create(&self, host: &Outbox, message: ToServer) -> Result<RoomHandle, Refusal> {
        let (handle, answer) = {
            let mut directory = lock(&self.directory);
            let code = self.free_code(&directory).ok_or_else(|| {
                Refusal::new(Cause::TooManyRooms, "The server has no room to spare; try later")
            })?;
            let room = Room::new(code, self.timeouts, random_token);
            let (room_task, handle) = RoomTask::new(room, self.store.clone());
            // The `create` message is queued before anyone else can find the room.
            let answer = handle.send(host, message);
            directory.insert(code, Listing::Open(handle.clone()));
            self.spawn(code, room_task);
            (handle, answer)
        };
        answer.await.map(|()| handle)
    }

    fn free_code(&self, directory: &Directory) -> Option<RoomCode> {
        if directory.len() >= self.most {
            return None;
        }
        let mut codes = (0..TRIES).map(|_| self.first_letters.random_code());
        codes.find(|code| !directory.contains_key(code))
    }

    fn spawn(&self, code: RoomCode, room_task: RoomTask) {
        let directory = Arc::clone(&self.directory);
        tokio::spawn(async move {
            room_task.run().await;
            lock(&directory).remove(&code);
        });
    }
}

fn lock(directory: &Mutex<Directory>) -> MutexGuard<'_, Directory> {
    directory.lock().unwrap_or_else(PoisonError::into_inner)
}
