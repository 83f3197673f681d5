//! The file in which a long run is saved: a sealed envelope around a solver's own bytes.
//!
//! In order, with numbers in little-endian: the line `grundy checkpoint`, the format version
//! (4 bytes), the lengths of the identity and the payload (8 bytes each), the identity in UTF-8,
//! the payload, and a CRC-32 of all that.

use std::cell::{Cell, OnceCell};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use grundy_core::heaps::checkpoint::{Checkpoint, Computation};
use grundy_core::heaps::subtraction::Valuation;
use grundy_core::heaps::tables::Measure;
use grundy_core::{Budget, Convention, Error, Result};
use web_time::Instant;

use crate::output::LockedFile;

const MAGIC: &[u8] = b"grundy checkpoint\n";
/// Version 2 added kinds of payload, and changed none.
const VERSION: u32 = 2;
const HEADER_BYTES: usize = MAGIC.len() + 4 + 8 + 8;
const CHECKSUM_BYTES: usize = 4;

/// Saves are at least this far apart.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);

/// The pause after a save is this many times as long as the save took.
const PAUSE_PER_SAVE: u32 = 10;

/// A checkpoint in a file. From its first use until it is dropped, no other run can use the file.
#[derive(Debug)]
pub struct CheckpointFile<'a> {
    path: &'a Path,
    next_save: Cell<Instant>,
    file: OnceCell<LockedFile>,
}

impl<'a> CheckpointFile<'a> {
    /// The file need not exist yet, and is not touched until a search uses it.
    pub fn new(path: &'a Path) -> Self {
        Self { path, next_save: Cell::new(Instant::now() + SHORTEST_PAUSE), file: OnceCell::new() }
    }

    fn locked(&self) -> Result<&LockedFile> {
        if let Some(file) = self.file.get() {
            return Ok(file);
        }
        // Everywhere else the name `-` means a standard stream.
        match if self.path == "-" { Ok(None) } else { LockedFile::new(self.path) } {
            Ok(Some(file)) => Ok(self.file.get_or_init(|| file)),
            Ok(None) => Err(self.refusal("is not a plain file")),
            Err(_) if self.path.is_dir() => Err(self.refusal("is not a plain file")),
            Err(error) => Err(self.failed("write", &error)),
        }
    }

    /// The lengths of the identity and the payload in a file of `size` bytes.
    fn lengths(&self, header: &[u8], size: u64) -> Result<(u64, u64)> {
        let Some(fields) = header.strip_prefix(MAGIC) else {
            return Err(self.refusal("is not a Grundy checkpoint"));
        };
        let (version, lengths) = fields.split_first_chunk().ok_or_else(|| self.damaged())?;
        let version = u32::from_le_bytes(*version);
        if !(1..=VERSION).contains(&version) {
            let reason =
                format!("has format version {version}, and this Grundy reads up to {VERSION}");
            return Err(self.refusal(&reason));
        }
        let &[identity, payload] = lengths.as_chunks().0 else { return Err(self.damaged()) };
        let [identity, payload] = [identity, payload].map(u64::from_le_bytes);
        let frame = (HEADER_BYTES + CHECKSUM_BYTES) as u128;
        match frame + u128::from(identity) + u128::from(payload) == size.into() {
            true => Ok((identity, payload)),
            false => Err(self.damaged()),
        }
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

impl Checkpoint for CheckpointFile<'_> {
    /// Any file that is not a whole checkpoint of this computation is refused, and so is a place
    /// where none could be saved.
    fn load(&self, computation: Computation, budget: &Budget) -> Result<Option<Vec<u8>>> {
        let failed = |error| self.failed("read", &error);
        self.locked()?;
        let mut file = match File::open(self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(failed)?,
        };
        let size = file.metadata().map_err(failed)?.len();
        let mut header = Vec::new();
        (&mut file).take(HEADER_BYTES as u64).read_to_end(&mut header).map_err(failed)?;
        let (identity_bytes, payload_bytes) = self.lengths(&header, size)?;
        // What fits the budget also fits a `usize`.
        budget.refuse_if_hopeless("the checkpoint", 0.0, size as f64)?;

        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&header);
        let mut read = |bytes: u64| {
            let mut part = vec![0; bytes as usize];
            file.read_exact(&mut part).map(|()| part).map_err(failed)
        };
        let (identity, payload) = (read(identity_bytes)?, read(payload_bytes)?);
        checksum.update(&identity);
        checksum.update(&payload);
        if read(CHECKSUM_BYTES as u64)? != checksum.finalize().to_le_bytes() {
            return Err(self.damaged());
        }
        let ours = identity_of(computation);
        if identity != ours.as_bytes() {
            let theirs = String::from_utf8_lossy(&identity);
            let theirs = theirs.escape_debug();
            return Err(self.refusal(&format!("belongs to {theirs}, not to {ours}")));
        }
        Ok(Some(payload))
    }

    /// Saving takes about a tenth of a run at most.
    fn is_due(&self) -> bool {
        Instant::now() >= self.next_save.get()
    }

    fn save(&self, computation: Computation, parts: &[&[u8]]) -> Result<()> {
        let began = Instant::now();
        let written = self.locked()?.replace(|out| write(&identity_of(computation), parts, out));
        written.map_err(|error| self.failed("write", &error))?;
        self.next_save.set(Instant::now() + SHORTEST_PAUSE.max(began.elapsed() * PAUSE_PER_SAVE));
        Ok(())
    }

    fn damaged(&self) -> Error {
        self.refusal("is damaged")
    }
}

fn write(identity: &str, parts: &[&[u8]], out: &mut dyn io::Write) -> io::Result<()> {
    let payload_bytes: u64 = parts.iter().map(|part| part.len() as u64).sum();
    let lengths = [identity.len() as u64, payload_bytes].map(u64::to_le_bytes).concat();
    let front = [MAGIC, &VERSION.to_le_bytes(), &lengths, identity.as_bytes()].concat();
    let mut checksum = crc32fast::Hasher::new();
    for part in [front.as_slice()].iter().chain(parts) {
        checksum.update(part);
        out.write_all(part)?;
    }
    out.write_all(&checksum.finalize().to_le_bytes())
}

/// The text by which a file knows its computation. It is part of the format.
fn identity_of(computation: Computation) -> String {
    match computation {
        Computation::Octal(rules) => {
            let digit = |amount: usize| {
                let has = |amounts: &[usize]| u8::from(amounts.binary_search(&amount).is_ok());
                char::from(b'0' + has(&rules.whole) + 2 * has(&rules.take) + 4 * has(&rules.split))
            };
            let digits: String = (1..=rules.most().max(1)).map(digit).collect();
            let ending = if rules.unequal { " with unequal parts" } else { "" };
            format!("the octal game {}.{digits}{ending}", digit(0))
        }
        Computation::Subtraction(amounts, valuation) => {
            let ending = match valuation {
                Valuation::Nim => String::new(),
                Valuation::Outcomes => " --outcomes".into(),
                Valuation::MisereOutcomes => " --misere".into(),
                Valuation::Seeded(word) => {
                    let digits: String = word.iter().map(|&n| if n { '1' } else { '0' }).collect();
                    format!(":seed={digits}")
                }
            };
            format!("subtraction:{amounts}{ending}")
        }
        Computation::Vector(offsets, measure) => {
            let moves = Vec::from_iter(offsets.all().iter().map(|[dx, dy]| format!("{dx},{dy}")));
            let ending = match measure {
                Measure::NimValue => "",
                Measure::Outcome(Convention::Normal) => " --outcomes",
                Measure::Outcome(Convention::Misere) => " --misere",
            };
            format!("vector:{}{ending}", moves.join("/"))
        }
        Computation::Game(notation) => notation.into(),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use grundy_core::heaps::Sequence;
    use grundy_core::heaps::octal::{OctalSequence, Splitting};
    use grundy_core::heaps::period::PeriodSearch;
    use grundy_core::heaps::subtraction::Amounts;

    use super::*;

    const GAME: Computation = Computation::Subtraction(&Amounts::Squares, &Valuation::Nim);

    fn load(path: &Path, computation: Computation) -> Result<Option<Vec<u8>>> {
        CheckpointFile::new(path).load(computation, &Budget::new())
    }

    #[test]
    fn the_last_save_is_loaded_once_its_run_is_over_and_no_draft_stays() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run");
        assert_eq!(load(&path, GAME), Ok(None));
        fs::write(folder.path().join("run.grundy-draft"), "left by a killed run").unwrap();
        let checkpoint = CheckpointFile::new(&path);
        assert_eq!(checkpoint.load(GAME, &Budget::new()), Ok(None));
        checkpoint.save(GAME, &[b"first"]).unwrap();
        checkpoint.save(GAME, &[b"sec", b"ond"]).unwrap();
        assert!(load(&path, GAME).unwrap_err().to_string().contains("in use by another run"));
        drop(checkpoint);
        assert_eq!(load(&path, GAME), Ok(Some(b"second".to_vec())));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn any_changed_byte_or_cut_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run");
        CheckpointFile::new(&path).save(GAME, &[b"payload"]).unwrap();
        let message = load(&path, Computation::Subtraction(&Amounts::Primes, &Valuation::Outcomes))
            .unwrap_err()
            .to_string();
        assert!(
            message.contains("to subtraction:squares, not to subtraction:primes --outcomes"),
            "{message}"
        );
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 0x80;
            for bytes in [&changed, &whole[..at]] {
                fs::write(&path, bytes).unwrap();
                assert!(!load(&path, GAME).unwrap_err().is_limit());
                assert_eq!(fs::read(&path).unwrap(), bytes);
            }
        }
    }

    #[test]
    fn a_place_where_nothing_can_be_saved_is_refused_before_the_work() {
        let folder = tempfile::tempdir().unwrap();
        let message = |path: &Path| load(path, GAME).unwrap_err().to_string();
        assert!(message(&folder.path().join("missing/run")).starts_with("cannot write"));
        assert!(message(folder.path()).contains("is not a plain file"));
    }

    #[test]
    fn a_checkpoint_of_version_1_is_read_and_only_by_its_own_game() {
        let mut sample =
            b"grundy checkpoint\n\x01\0\0\0\x13\0\0\0\0\0\0\0\x47\0\0\0\0\0\0\0".to_vec();
        sample.extend(b"the octal game 0.77");
        let values = "0123143214264127143214674128547218674123147218274128147214274128147218";
        sample.extend(values.bytes().map(|digit| digit - b'0'));
        sample.extend(b"\x01\x52\xe1\x5c\xea");
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sample");
        fs::write(&path, &sample).unwrap();
        let file = CheckpointFile::new(&path);
        let search = PeriodSearch { checkpoint: Some(&file), ..PeriodSearch::default() };
        let period = |amounts: &[usize]| {
            let [whole, take, split] = [amounts; 3].map(Vec::from);
            OctalSequence::new(Splitting { whole, take, split, unequal: false })?
                .period(search, &Budget::new())
        };
        let refusal = period(&[2]).unwrap_err().to_string();
        assert!(refusal.contains("belongs to the octal game 0.77, not to the octal game 0.07"));
        assert_eq!(fs::read(&path).unwrap(), sample);
        let cycle = period(&[1, 2]).unwrap().cycles[0];
        assert_eq!((cycle.preperiod, cycle.period), (71, 12));
    }
}
