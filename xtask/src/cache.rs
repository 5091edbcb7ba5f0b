//! Implements [`Cache`] as a folder with a file for each entry.
//!
//! A file is a checksum of its key and its content, and then that content. It is written under
//! another name and renamed, so any number of processes may share the folder without a lock. A file
//! that cannot be read, or that fails its checksum, is a miss. A failure to write is ignored.

mod eviction;
mod key;

use std::env;
use std::fs::{self, File};
use std::hash::{BuildHasher, Hasher, RandomState};
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;

use gridsprite_model::host::{Cache, CacheKey, stored};
use gridsprite_model::limits::try_with_capacity;

use self::eviction::{EXTENSION, Room};

const VARIABLE: &str = "GRIDSPRITE_CACHE";
/// The folder that is made inside one that belongs to someone else. It is hidden, so that no
/// pattern of a manifest takes its files for art.
const SUBFOLDER: &str = ".gridsprite-cache";
const CHECKSUM_BYTES: usize = size_of::<u128>();

/// The files that keep the folder out of git and out of backups. See <https://bford.info/cachedir/>.
const MARKERS: [(&str, &str); 2] =
    [(".gitignore", "*\n"), ("CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n")];

pub(crate) struct DiskCache {
    /// It is made only when the first entry is written.
    folder: PathBuf,
    room: Mutex<Room>,
}

impl DiskCache {
    /// Returns the cache in the folder that `GRIDSPRITE_CACHE` names, if it names one.
    pub fn from_variable() -> Option<Self> {
        Self::inside(Path::new(&env::var_os(VARIABLE)?))
    }

    /// Returns the cache in a folder that may hold other files.
    pub fn inside(parent: &Path) -> Option<Self> {
        // The studio changes the working directory. This also refuses the empty path.
        Some(Self::new(path::absolute(parent).ok()?.join(SUBFOLDER)))
    }

    /// Returns the cache in the place where this system keeps a user's caches.
    #[cfg(feature = "cli")]
    pub fn of_user() -> Option<Self> {
        use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

        let folder = choose_native_strategy().ok()?.cache_dir().join("gridsprite");
        folder.is_absolute().then(|| Self::new(folder))
    }

    fn new(folder: PathBuf) -> Self {
        Self { folder, room: Mutex::default() }
    }

    fn path(&self, key: CacheKey) -> PathBuf {
        self.folder.join(format!("{:032x}.{EXTENSION}", key.0))
    }

    fn try_write(&self, key: CacheKey, bytes: &[u8]) -> io::Result<()> {
        self.create_folder()?;
        if let Ok(mut room) = self.room.lock() {
            room.make_for(bytes.len() as u64, &self.folder);
        }
        // A random key gives a name that no other writer has, and that is evicted like any other
        // if this run is killed.
        let random: u64 = RandomState::new().hash_one(key);
        let staged = self.path(CacheKey(random.into()));
        let mut file = File::create_new(&staged)?;
        let written = file
            .write_all(&key::checksum(key, bytes).to_le_bytes())
            .and_then(|()| file.write_all(bytes));
        drop(file);
        written.and_then(|()| fs::rename(&staged, self.path(key))).inspect_err(|_| {
            let _ = fs::remove_file(&staged);
        })
    }

    fn create_folder(&self) -> io::Result<()> {
        if !self.folder.is_dir() {
            fs::create_dir_all(&self.folder)?;
            for (name, text) in MARKERS {
                fs::write(self.folder.join(name), text)?;
            }
        }
        Ok(())
    }
}

impl Cache for DiskCache {
    fn key(&self, inputs: &dyn Fn(&mut dyn Hasher)) -> Option<CacheKey> {
        key::of(inputs)
    }

    fn read(&self, key: CacheKey) -> Option<Vec<u8>> {
        let path = self.path(key);
        // A pipe could block for ever.
        let metadata = fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file)?;
        let length = usize::try_from(metadata.len()).ok()?.checked_sub(CHECKSUM_BYTES)?;
        if length > stored::MOST_BYTES {
            return None;
        }
        let mut file = File::open(&path).ok()?;
        let mut checksum = [0; CHECKSUM_BYTES];
        file.read_exact(&mut checksum).ok()?;
        let mut bytes: Vec<u8> = try_with_capacity(length).ok()?;
        file.take(length as u64).read_to_end(&mut bytes).ok()?;
        if checksum != key::checksum(key, &bytes).to_le_bytes() {
            return None;
        }
        eviction::mark_as_used(&path, &metadata);
        Some(bytes)
    }

    fn write(&self, key: CacheKey, bytes: &[u8]) {
        let _ = self.try_write(key, bytes);
    }
}
