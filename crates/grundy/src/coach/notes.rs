//! The long work of a game that a replay need not do again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The searches of a game are numbered in order. A note on one says that it was out of reach, or
/// which move it guessed. Notes only save time: a game goes the same way with or without them.
///
/// Clones share their notes.
#[derive(Clone, Debug, Default)]
pub struct Notes(Arc<Mutex<Book>>);

#[derive(Debug, Default)]
struct Book {
    searches: usize,
    notes: BTreeMap<usize, usize>,
    /// How many were not there from the start.
    written: usize,
}

impl Notes {
    /// The notes of an earlier game that began in the same way.
    pub fn of(notes: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self(Arc::new(Mutex::new(Book { notes: notes.into_iter().collect(), ..Book::default() })))
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Begins a search, and gives the note on it if there is one.
    pub fn begin(&self) -> Option<usize> {
        let mut book = self.book();
        book.searches += 1;
        book.notes.get(&(book.searches - 1)).copied()
    }

    /// Makes the note on the search that was begun last.
    pub fn write(&self, note: usize) {
        let book = &mut *self.book();
        book.notes.insert(book.searches - 1, note);
        book.written += 1;
    }

    /// How many searches have been begun.
    pub fn searches(&self) -> usize {
        self.book().searches
    }

    /// How many notes have been made in this game.
    pub fn written(&self) -> usize {
        self.book().written
    }

    /// The notes on the searches that have been begun, from number `first` on.
    pub fn since(&self, first: usize) -> Vec<(usize, usize)> {
        let book = self.book();
        book.notes.range(first..book.searches).map(|(&search, &note)| (search, note)).collect()
    }
}
