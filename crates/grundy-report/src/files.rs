//! The files that a request may name: those handed in with it, and those on disk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use grundy_core::{Error, Result, refuse};

use super::text;
use crate::words::quoted;

/// No input file may be larger, so an endless one is refused too.
const LARGEST_FILE: u64 = 64 << 20;

/// Where the files of a request come from. By default any file on disk may be read.
#[derive(Clone, Debug, Default)]
pub struct Files {
    given: Vec<(String, Arc<[u8]>)>,
    /// Whether only the given files may be read.
    pub sealed: bool,
    kept: Option<Arc<Mutex<Kept>>>,
}

#[derive(Debug, Default)]
struct Kept {
    texts: BTreeMap<String, Result<String>>,
    is_closed: bool,
}

impl Files {
    /// Hands in a file, which hides any on disk, or given earlier, of the same name.
    pub fn give(&mut self, name: String, contents: &[u8]) {
        self.given.push((name, contents.into()));
    }

    /// From now on this and its clones read each file once, and keep its text.
    pub fn keep(&mut self) {
        self.kept = Some(Arc::default());
    }

    /// From now on they read no file but those that they keep.
    pub fn close(&self) {
        if let Some(mut kept) = self.locked() {
            kept.is_closed = true;
        }
    }

    fn locked(&self) -> Option<MutexGuard<'_, Kept>> {
        Some(self.kept.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Each file asked for since [`keep`](Self::keep), by name, with its text if it could be read.
    pub fn kept(&self) -> BTreeMap<String, Option<String>> {
        let Some(kept) = self.locked() else { return BTreeMap::new() };
        kept.texts.iter().map(|(name, text)| (name.clone(), text.clone().ok())).collect()
    }

    /// Whether [`kept`](Self::kept) has this name.
    pub fn was_asked_for(&self, name: &str) -> bool {
        self.locked().is_some_and(|kept| kept.texts.contains_key(name))
    }

    /// Whether there is something to read under this name.
    pub fn exists(&self, name: &str) -> bool {
        let is_on_disk =
            || name == "-" || Path::new(name).metadata().is_ok_and(|own| !own.is_dir());
        self.given.iter().any(|(own, _)| own == name) || (!self.sealed && is_on_disk())
    }

    /// The text of a file. The name `-` means standard input.
    pub fn read(&self, name: &str) -> Result<String> {
        let Some(mut kept) = self.locked() else { return self.read_afresh(name) };
        if kept.is_closed && !kept.texts.contains_key(name) {
            refuse!("cannot read {}: it was not found when the work began", quoted(name));
        }
        kept.texts.entry(name.into()).or_insert_with(|| self.read_afresh(name)).clone()
    }

    fn read_afresh(&self, name: &str) -> Result<String> {
        let decoded = match self.given.iter().rfind(|(own, _)| own == name) {
            Some((_, bytes)) => text::decode(bytes),
            None if self.sealed => refuse!("the file {} was not sent along", quoted(name)),
            None => text::decode(&from_disk(name)?),
        };
        decoded.map_err(|error| error.within(name))
    }
}

fn from_disk(name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(LARGEST_FILE + 1).read_to_end(&mut bytes);
    match name {
        "-" => read(&mut std::io::stdin()),
        path => File::open(path).and_then(|mut file| read(&mut file)),
    }
    .map_err(|cause| Error::input(format!("cannot read {}: {cause}", quoted(name))))?;
    if bytes.len() as u64 > LARGEST_FILE {
        refuse!("{} is larger than the limit of {} MiB", quoted(name), LARGEST_FILE >> 20);
    }
    Ok(bytes)
}
