//! Defines [`Host`], through which the stages use several cores and keep results between runs.
//!
//! Neither changes any result. The `gridsprite` package implements [`Cores`] and [`Cache`]. The
//! default host has neither, so it does all work afresh, in order, on the calling thread.
//!
//! ```
//! # use gridsprite_model::host::Host;
//! # use gridsprite_model::limits::OutOfMemory;
//! # fn reverse(bytes: &[u8]) -> Result<Vec<u8>, OutOfMemory> {
//! #     Ok(bytes.iter().rev().copied().collect())
//! # }
//! # let host = Host::default();
//! let frames: Vec<Vec<u8>> = vec![vec![1, 2], vec![3, 4]];
//! let cached = |bytes: &Vec<u8>| {
//!     host.entry(bytes.len(), ("reverse", bytes)).get_or_make(|| reverse(bytes))
//! };
//! let reversed = host.map(&frames, |bytes| bytes.len(), cached);
//! assert_eq!(reversed[1].as_ref().unwrap(), &[4, 3]);
//! ```

pub mod stored;

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use self::stored::Stored;

/// A browser has neither threads nor a cache. Since this is a constant, the compiler leaves all the
/// code for them out of the WebAssembly.
const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Work on fewer pixels than this is done again, since that costs about as much as a file does.
const LEAST_CACHED_PIXELS: usize = 50_000;

/// The size to give [`Host::map`] for an item that could need any amount of memory. Such items are
/// worked on one at a time, in order.
pub const UNKNOWN_SIZE: usize = usize::MAX;

/// Runs jobs on several threads.
pub trait Cores: Send + Sync {
    /// Calls `job` once with each index of `pixels`, which holds the size of each job. The sizes
    /// decide how many threads are worth starting, and how many jobs fit in memory at once.
    fn run(&self, pixels: &[usize], job: &(dyn Fn(usize) + Sync));
}

/// Keeps bytes between runs. It may lose any of them at any time, but never returns wrong ones.
pub trait Cache: Send + Sync {
    /// Makes the key for all that `inputs` writes, and for this build of the program.
    fn key(&self, inputs: &dyn Fn(&mut dyn Hasher)) -> Option<CacheKey>;

    fn read(&self, key: CacheKey) -> Option<Vec<u8>>;

    fn write(&self, key: CacheKey, bytes: &[u8]);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CacheKey(pub u128);

/// What the machine offers to make a run quicker.
#[derive(Clone, Default)]
pub struct Host {
    pub cores: Option<Arc<dyn Cores>>,
    pub cache: Option<Arc<dyn Cache>>,
}

impl Host {
    pub fn is_parallel(&self) -> bool {
        !IS_BROWSER && self.cores.is_some()
    }

    /// Works on each item, on several cores if that pays, and returns the results in order.
    /// `pixels` gives the size of an item's work.
    pub fn map<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        pixels: impl Fn(&T) -> usize,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        match &self.cores {
            Some(cores) if !IS_BROWSER => map_on(&**cores, items, pixels, work),
            _ => items.into_iter().map(work).collect(),
        }
    }

    /// Finds the cache's entry for some work on this many pixels. For small work, or with no cache,
    /// the entry is always empty.
    ///
    /// `inputs` must name the work, and hold everything that its result depends on. Pass pixels as
    /// bytes, which are hashed far more quickly than arrays.
    pub fn entry(&self, pixels: usize, inputs: impl Hash) -> Entry<'_> {
        match &self.cache {
            Some(cache) if !IS_BROWSER && pixels >= LEAST_CACHED_PIXELS => {
                Entry::new(&**cache, inputs)
            }
            _ => Entry::default(),
        }
    }
}

fn map_on<T: Send, R: Send>(
    cores: &dyn Cores,
    items: impl IntoIterator<Item = T>,
    pixels: impl Fn(&T) -> usize,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    // Each job has locks of its own, so none is ever contended.
    let (sizes, waiting): (Vec<usize>, Vec<Mutex<Option<T>>>) =
        items.into_iter().map(|item| (pixels(&item), Mutex::new(Some(item)))).unzip();
    let results: Vec<Mutex<Option<R>>> = sizes.iter().map(|_| Mutex::new(None)).collect();
    cores.run(&sizes, &|index| {
        let item = waiting[index].lock().unwrap_or_else(PoisonError::into_inner).take();
        *results[index].lock().unwrap_or_else(PoisonError::into_inner) = item.map(&work);
    });
    let take = |result: Mutex<Option<R>>| result.into_inner().ok().flatten();
    results.into_iter().map(|result| take(result).expect("every job has run")).collect()
}

/// The place in the cache for one result.
#[derive(Clone, Copy, Default)]
pub struct Entry<'a>(Option<(&'a dyn Cache, CacheKey)>);

impl<'a> Entry<'a> {
    fn new(cache: &'a dyn Cache, inputs: impl Hash) -> Self {
        Self(cache.key(&|mut hasher| inputs.hash(&mut hasher)).map(|key| (cache, key)))
    }

    /// Returns true if the entry can hold a result.
    pub fn is_usable(self) -> bool {
        self.place().is_some()
    }

    /// Finds the entry for work that has this entry's inputs, and some more.
    pub fn with(self, more: impl Hash) -> Self {
        self.place().map_or(Self::default(), |(cache, key)| Self::new(cache, (key, more)))
    }

    pub fn get<T: Stored>(self) -> Option<T> {
        let (cache, key) = self.place()?;
        stored::from_bytes(&cache.read(key)?)
    }

    pub fn put<T: Stored>(self, value: &T) {
        if let Some((cache, key)) = self.place()
            && let Some(bytes) = stored::to_bytes(value)
        {
            cache.write(key, &bytes);
        }
    }

    /// Returns the result that is kept, or else makes it and keeps it. An error is never kept.
    pub fn get_or_make<T: Stored, E>(self, make: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if let Some(kept) = self.get() {
            return Ok(kept);
        }
        let made = make()?;
        self.put(&made);
        Ok(made)
    }

    fn place(self) -> Option<(&'a dyn Cache, CacheKey)> {
        if IS_BROWSER { None } else { self.0 }
    }
}
