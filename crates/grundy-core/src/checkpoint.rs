//! The file in which a long run is saved: a sealed envelope around a solver's own bytes.
//!
//! In order, with numbers in little-endian: the line `grundy checkpoint`, the format version
//! (4 bytes), the lengths of the identity and the payload (8 bytes each), the identity in UTF-8,
//! the payload, and a CRC-32 of all that.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use super::output::LockedFile;
use crate::budget::Budget;
use crate::error::{Error, Result};

const MAGIC: &[u8] = b"grundy checkpoint\n";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 4 + 8 + 8;
const CHECKSUM_BYTES: usize = 4;

/// Saves are at least this far apart.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);

/// The pause after a save is this many times as long as the save took.
const PAUSE_PER_SAVE: u32 = 10;

/// The saved state of one run. `identity` names the game and whatever else shapes the payload.
/// From the load until this is dropped, no other run can use the file.
#[derive(Debug)]
pub struct Checkpoint<'a> {
    path: &'a Path,
    identity: String,
    next_save: Instant,
    file: OnceCell<LockedFile>,
}

impl<'a> Checkpoint<'a> {
    pub fn new(path: &'a Path, identity: String) -> Self {
        Self { path, identity, next_save: Instant::now() + SHORTEST_PAUSE, file: OnceCell::new() }
    }

    fn lock(&self) -> Result<LockedFile> {
        // Everywhere else the name `-` means a standard stream.
        match if self.path == "-" { Ok(None) } else { LockedFile::new(self.path) } {
            Ok(Some(file)) => Ok(file),
            Ok(None) => Err(self.refusal("is not a plain file")),
            Err(_) if self.path.is_dir() => Err(self.refusal("is not a plain file")),
            Err(error) => Err(self.failed("write", &error)),
        }
    }

    /// The payload, or `None` if there is no file yet. Any file that is not a whole checkpoint of
    /// this run is refused, and so is a place where none could be saved.
    pub fn load(&self, budget: &Budget) -> Result<Option<Vec<u8>>> {
        let failed = |error| self.failed("read", &error);
        if self.file.get().is_none() {
            self.file.set(self.lock()?).ok();
        }
        let mut file = match File::open(self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(failed)?,
        };
        let size = file.metadata().map_err(failed)?.len();
        let mut header = Vec::new();
        (&mut file).take(HEADER_BYTES as u64).read_to_end(&mut header).map_err(failed)?;
        let (identity_bytes, payload_bytes) = self.lengths(&header, size)?;
        budget.foresee("the checkpoint", 0.0, size as f64)?;

        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&header);
        let mut read = |bytes: usize| {
            let mut part = vec![0; bytes];
            file.read_exact(&mut part).map(|()| part).map_err(failed)
        };
        let (identity, payload) = (read(identity_bytes)?, read(payload_bytes)?);
        checksum.update(&identity);
        checksum.update(&payload);
        if read(CHECKSUM_BYTES)? != checksum.finalize().to_le_bytes() {
            return Err(self.damaged());
        }
        if identity != self.identity.as_bytes() {
            let (theirs, ours) = (String::from_utf8_lossy(&identity), &self.identity);
            let theirs = theirs.escape_debug();
            return Err(self.refusal(&format!("belongs to {theirs}, not to {ours}")));
        }
        Ok(Some(payload))
    }

    /// The lengths of the identity and the payload in a file of `size` bytes.
    fn lengths(&self, header: &[u8], size: u64) -> Result<(usize, usize)> {
        let Some(mut fields) = header.strip_prefix(MAGIC).map(Fields::new) else {
            return Err(self.refusal("is not a Grundy checkpoint"));
        };
        let version = fields.bytes().map(u32::from_le_bytes).ok_or_else(|| self.damaged())?;
        if version != VERSION {
            let reason = format!("has format version {version}, and this Grundy reads {VERSION}");
            return Err(self.refusal(&reason));
        }
        let frame = (HEADER_BYTES + CHECKSUM_BYTES) as u128;
        match (fields.size(), fields.size()) {
            (Some(a), Some(b)) if frame + a as u128 + b as u128 == size.into() => Ok((a, b)),
            _ => Err(self.damaged()),
        }
    }

    /// Whether it is time to save again. Saving takes about a tenth of a run at most.
    pub fn is_due(&self) -> bool {
        Instant::now() >= self.next_save
    }

    /// Replaces the file by one whose payload is `parts`, joined.
    pub fn save(&mut self, parts: &[&[u8]]) -> Result<()> {
        let began = Instant::now();
        let file = match self.file.get() {
            Some(file) => file,
            None => &self.lock()?,
        };
        let written = file.replace(|out| self.write(parts, out));
        written.map_err(|error| self.failed("write", &error))?;
        self.next_save = Instant::now() + SHORTEST_PAUSE.max(began.elapsed() * PAUSE_PER_SAVE);
        Ok(())
    }

    fn write(&self, parts: &[&[u8]], out: &mut dyn io::Write) -> io::Result<()> {
        let payload_bytes: u64 = parts.iter().map(|part| part.len() as u64).sum();
        let lengths = [self.identity.len() as u64, payload_bytes].map(u64::to_le_bytes).concat();
        let front = [MAGIC, &VERSION.to_le_bytes(), &lengths, self.identity.as_bytes()].concat();
        let mut checksum = crc32fast::Hasher::new();
        for part in [front.as_slice()].iter().chain(parts) {
            checksum.update(part);
            out.write_all(part)?;
        }
        out.write_all(&checksum.finalize().to_le_bytes())
    }

    /// The error for a payload that its solver cannot make sense of.
    pub fn damaged(&self) -> Error {
        self.refusal("is damaged")
    }

    fn refusal(&self, reason: &str) -> Error {
        let path = self.path.display();
        Error::input(format!(
            "the checkpoint '{path}' {reason}; it was left as it is, so name another file"
        ))
    }

    fn failed(&self, action: &str, error: &io::Error) -> Error {
        Error::input(format!("cannot {action} the checkpoint '{}': {error}", self.path.display()))
    }
}

/// Reads little-endian numbers off the front of a payload; `None` if it is too short.
#[derive(Debug)]
pub struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    pub fn new(payload: &'a [u8]) -> Self {
        Self(payload)
    }

    pub fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*first)
    }

    /// A length or an index, stored in 8 bytes.
    pub fn size(&mut self) -> Option<usize> {
        u64::from_le_bytes(self.bytes()?).try_into().ok()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn load(path: &Path, identity: &str) -> Result<Option<Vec<u8>>> {
        Checkpoint::new(path, identity.into()).load(&Budget::new())
    }

    #[test]
    fn the_last_save_is_loaded_once_its_run_is_over_and_no_draft_stays() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run");
        assert_eq!(load(&path, "a game"), Ok(None));
        fs::write(folder.path().join("run.grundy-draft"), "left by a killed run").unwrap();
        let mut checkpoint = Checkpoint::new(&path, "a game".into());
        assert_eq!(checkpoint.load(&Budget::new()), Ok(None));
        checkpoint.save(&[b"first"]).unwrap();
        checkpoint.save(&[b"sec", b"ond"]).unwrap();
        assert!(load(&path, "a game").unwrap_err().to_string().contains("in use by another run"));
        drop(checkpoint);
        assert_eq!(load(&path, "a game"), Ok(Some(b"second".to_vec())));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn any_changed_byte_or_cut_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run");
        Checkpoint::new(&path, "a game".into()).save(&[b"payload"]).unwrap();
        let message = load(&path, "another").unwrap_err().to_string();
        assert!(message.contains("belongs to a game, not to another"), "{message}");
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 0x80;
            for bytes in [&changed, &whole[..at]] {
                fs::write(&path, bytes).unwrap();
                assert!(!load(&path, "a game").unwrap_err().is_limit());
                assert_eq!(fs::read(&path).unwrap(), bytes);
            }
        }
    }

    #[test]
    fn a_place_where_nothing_can_be_saved_is_refused_before_the_work() {
        let folder = tempfile::tempdir().unwrap();
        let message = |path: &Path| load(path, "a game").unwrap_err().to_string();
        assert!(message(&folder.path().join("missing/run")).starts_with("cannot write"));
        assert!(message(folder.path()).contains("is not a plain file"));
    }
}
