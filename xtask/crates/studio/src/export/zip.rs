//! Packs and unpacks zip archives.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use gridsprite_compile::pipeline::Progress;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Span, path_name};
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter, ZipSliceEntry};

use crate::blobs::Bytes;
use crate::draft::check_inside;

/// The most that an archive may unpack to. A page holds all of it, and so does each worker.
const MOST_UNPACKED: u64 = 128 << 20;

/// Maps each path in an archive to the file's bytes, or to `None` if it is a link.
pub(super) type Unpacked = BTreeMap<String, Option<Bytes>>;

/// Packs files inside one folder. `modified` is their date, in seconds since 1970.
pub(super) fn pack(
    folder: &str,
    files: &BTreeMap<PathBuf, Bytes>,
    modified: i64,
    progress: &dyn Progress,
) -> Result<Vec<u8>, Diagnostic> {
    let failed = |error| {
        Diagnostic::io("write", Path::new(&format!("{folder}.zip")), &io::Error::other(error))
    };
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (done, (path, bytes)) in files.iter().enumerate() {
        progress.at("Packing", done, files.len());
        check_inside(path)?;
        let name = format!("{folder}/{}", path_name(path));
        add(&mut archive, &name, &bytes.0, modified).map_err(failed)?;
    }
    archive.finish().map_err(failed)
}

fn add(
    archive: &mut ZipArchiveWriter<Vec<u8>>,
    name: &str,
    bytes: &[u8],
    modified: i64,
) -> Result<(), rawzip::Error> {
    let (mut entry, config) = archive
        .new_file(name)
        .compression_method(CompressionMethod::DEFLATE)
        .last_modified(UtcDateTime::from_unix(modified))
        .unix_permissions(0o100_644)
        .start()?;
    let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
    writer.write_all(bytes)?;
    let (encoder, descriptor) = writer.finish()?;
    encoder.finish()?;
    entry.finish(descriptor).map(drop)
}

/// Unpacks every file, and checks each against its checksum.
pub(super) fn unpack(
    file: &Path,
    bytes: &[u8],
    progress: &dyn Progress,
) -> Result<Unpacked, Diagnostic> {
    let error = |code, message: String| Diagnostic::error(code, &Span::file(file), message);
    let damaged = |reason| error(Code::Syntax, format!("this is not a readable zip: {reason}"));
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let total = usize::try_from(archive.entries_hint()).unwrap_or(0);

    let mut unpacked = Unpacked::new();
    let mut room = MOST_UNPACKED;
    for (done, record) in archive.entries().enumerate() {
        progress.at("Unpacking", done, total);
        let record = record.map_err(damaged)?;
        if record.is_dir() {
            continue;
        }
        let name = record.file_path().try_normalize().map_err(damaged)?.as_str().to_owned();
        if record.flags().is_encrypted() {
            return Err(error(Code::Value, format!("`{name}` needs a password")));
        }
        let entry = archive.get_entry(record.wayfinder()).map_err(damaged)?;
        let content = inflate(&entry, record.compression_method(), room + 1)
            .map_err(|reason| error(Code::Syntax, format!("cannot unpack `{name}`: {reason}")))?;
        room = room.checked_sub(content.len() as u64).ok_or_else(|| {
            error(Code::Limit, format!("it unpacks to more than {} MiB", MOST_UNPACKED >> 20))
                .help("pack only the manifest, and the files that it names")
        })?;
        let content = (!record.mode().is_symlink()).then(|| content.into());
        if unpacked.insert(name.clone(), content).is_some() {
            return Err(error(Code::Duplicate, format!("`{name}` is in the zip twice")));
        }
    }
    Ok(unpacked)
}

/// Reads at most `limit` bytes of a file.
fn inflate(
    entry: &ZipSliceEntry<'_>,
    method: CompressionMethod,
    limit: u64,
) -> io::Result<Vec<u8>> {
    let decoder: Box<dyn Read> = match method {
        CompressionMethod::STORE => Box::new(entry.data()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
        _ => return Err(io::Error::other("it is compressed by a method other than Deflate")),
    };
    let mut content = Vec::new();
    entry.verifying_reader(decoder).take(limit).read_to_end(&mut content)?;
    Ok(content)
}
