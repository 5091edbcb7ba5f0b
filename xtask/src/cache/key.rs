//! Makes the cache's keys and checksums, with the 128-bit form of XXH3.
//!
//! Each run hashes every photo, so the hash must keep up with reading them. It guards against
//! accidents, and is no signature.

use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::sync::LazyLock;
use std::{env, fs};

use gridsprite_model::host::CacheKey;
use twox_hash::XxHash3_128;

/// Tells this program from every other build, or is `None` if nothing does.
///
/// The version number would not do: it stays the same when the code is edited, and whatever the
/// features, the compiler and the libraries are. The linker's build ID changes with each of those.
static PROGRAM: LazyLock<Option<u128>> =
    LazyLock::new(|| buildid::build_id().map(XxHash3_128::oneshot).or_else(hash_of_executable));

/// Hashes all that `inputs` writes, along with the program's identity.
pub(super) fn of(inputs: &dyn Fn(&mut dyn Hasher)) -> Option<CacheKey> {
    let mut hasher = WideHasher::default();
    (*PROGRAM)?.hash(&mut hasher);
    inputs(&mut hasher);
    Some(CacheKey(hasher.0.finish_128()))
}

/// Hashes an entry's content along with its key, so that it is valid under no other name.
pub(super) fn checksum(key: CacheKey, content: &[u8]) -> u128 {
    let mut hasher = WideHasher::default();
    (key, content).hash(&mut hasher);
    hasher.0.finish_128()
}

/// Stands in for the build ID, which some linkers leave out.
fn hash_of_executable() -> Option<u128> {
    let mut hasher = WideHasher::default();
    let mut file = fs::File::open(env::current_exe().ok()?).ok()?;
    io::copy(&mut file, &mut hasher).ok()?;
    Some(hasher.0.finish_128())
}

/// Lets values and files be written to a hash of 128 bits.
#[derive(Default)]
struct WideHasher(XxHash3_128);

impl Hasher for WideHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.finish_128() as u64
    }
}

impl Write for WideHasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_build_id_the_whole_executable_counts() {
        let bytes = fs::read(env::current_exe().unwrap()).unwrap();
        assert_eq!(hash_of_executable(), Some(XxHash3_128::oneshot(&bytes)));
    }
}
