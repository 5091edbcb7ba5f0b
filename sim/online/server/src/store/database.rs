//! Reads and writes the SQLite file, which has a row of JSON for each room and the server's uptime.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use protocol::{Millis, RoomCode};
use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use super::private;

const FILE_NAME: &str = "rooms.sqlite";
/// Marks the file as ours. It is `GSrm` in ASCII.
const APPLICATION_ID: i32 = 0x4753_726D;
/// The version of the tables and of the records' JSON. A later one must bring a migration.
const VERSION: i32 = 2;

/// `writes` makes every commit change the file, so one that succeeds shows that the disk works.
const TABLES: &str = "
    CREATE TABLE rooms (code TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT;
    CREATE TABLE uptime (ms INTEGER NOT NULL, writes INTEGER NOT NULL) STRICT;
    INSERT INTO uptime VALUES (0, 0);";

pub(super) struct Database(Connection);

/// A room to store, or to delete if `json` is `None`.
pub(super) struct Row {
    pub code: RoomCode,
    pub json: Option<String>,
}

impl Database {
    pub fn open(folder: &Path) -> Result<Self> {
        let made = private::create_folder(folder);
        made.with_context(|| format!("cannot make the folder `{}`", folder.display()))?;

        let path = folder.join(FILE_NAME);
        let opened =
            Self::connect(&path).map_err(|error| match error.downcast::<rusqlite::Error>() {
                Ok(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                    anyhow!("another server is using it")
                }
                Ok(error) => anyhow!(error.to_string()),
                Err(error) => error,
            });
        opened.with_context(|| format!("cannot open `{}`", path.display()))
    }

    fn connect(path: &Path) -> Result<Self> {
        private::create_file(path)?;
        let mut connection = Connection::open(path)?;
        // A server that was killed a moment ago may still hold its lock.
        connection.busy_timeout(Duration::from_secs(1))?;
        // The lock is then kept for good, so two servers can never referee one room.
        connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;

        let setup = connection.transaction_with_behavior(TransactionBehavior::Exclusive)?;
        let number = |name: &str| setup.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        match (number("application_id")?, number("user_version")?) {
            (APPLICATION_ID, VERSION) => {}
            // Version 2 adds a clock's increment, which reads as 0 where it is missing.
            (APPLICATION_ID, 1) => setup.pragma_update(None, "user_version", VERSION)?,
            (APPLICATION_ID, version) => {
                bail!("its format is version {version}, and this server knows only 1 to {VERSION}")
            }
            _ if number("schema_version")? == 0 => {
                setup.execute_batch(TABLES)?;
                setup.pragma_update(None, "application_id", APPLICATION_ID)?;
                setup.pragma_update(None, "user_version", VERSION)?;
            }
            _ => bail!("it is another program's database"),
        }
        setup.commit()?;
        // This waits until the file has proved to be ours, since any other is left alone.
        private::restrict_database(path)?;

        connection.pragma_update(None, "journal_mode", "WAL")?;
        // A commit then returns only once it would survive a power cut. macOS needs `fullfsync` for
        // that.
        connection.pragma_update(None, "synchronous", "FULL")?;
        connection.pragma_update(None, "fullfsync", true)?;
        Ok(Self(connection))
    }

    /// Reads the uptime, and each room's JSON.
    pub fn read(&self) -> Result<(Millis, Vec<(RoomCode, String)>)> {
        let uptime: i64 = self.0.query_row("SELECT ms FROM uptime", [], |row| row.get(0))?;
        let mut rooms = Vec::new();
        let mut statement = self.0.prepare("SELECT code, record FROM rooms")?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            let code = row.get::<_, String>(0)?.parse().map_err(anyhow::Error::msg)?;
            rooms.push((code, row.get(1)?));
        }
        Ok((uptime.try_into()?, rooms))
    }

    pub fn is_empty(&self) -> bool {
        let query = "SELECT NOT EXISTS (SELECT 1 FROM rooms)";
        self.0.query_row(query, [], |row| row.get(0)).unwrap_or(false)
    }

    /// Writes the rows and the uptime in one transaction.
    pub fn write(&mut self, rows: &[Row], uptime: Millis) -> rusqlite::Result<()> {
        const SAVE: &str =
            "INSERT INTO rooms VALUES (?1, ?2) ON CONFLICT DO UPDATE SET record = ?2";
        const DELETE: &str = "DELETE FROM rooms WHERE code = ?1";
        const TIME: &str = "UPDATE uptime SET ms = ?1, writes = writes + 1";

        let transaction = self.0.transaction()?;
        for Row { code, json } in rows {
            match json {
                Some(json) => {
                    transaction.prepare_cached(SAVE)?.execute((code.to_string(), json))?
                }
                None => transaction.prepare_cached(DELETE)?.execute([code.to_string()])?,
            };
        }
        transaction.prepare_cached(TIME)?.execute([uptime.cast_signed()])?;
        transaction.commit()
    }
}
