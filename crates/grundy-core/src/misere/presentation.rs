//! A misère quotient in generators and relations.

use std::fmt;

use foldhash::HashMap;

use super::monoid::{Element, Monoid};

/// A product of generators, as the exponent of each. It prints as `ab^2c`, or as `1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word(pub Vec<u32>);

impl fmt::Display for Word {
    /// After z come a2, b2 and so on.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.iter().all(|&exponent| exponent == 0) {
            return f.write_str("1");
        }
        for (index, &exponent) in self.0.iter().enumerate().filter(|&(_, &own)| own > 0) {
            write!(f, "{}", char::from(b'a' + (index % 26) as u8))?;
            if index >= 26 {
                write!(f, "{}", index / 26 + 1)?;
            }
            if exponent > 1 {
                write!(f, "^{exponent}")?;
            }
        }
        Ok(())
    }
}

/// The generators are the elements of those heaps that no sum of smaller ones plays as.
#[derive(Clone, Debug)]
pub struct Presentation {
    /// The heap of each generator, with its word.
    pub generators: Vec<(usize, Word)>,
    /// Replacing left sides by right sides, for as long as one can, turns any word into one of `words`.
    pub relations: Vec<[Word; 2]>,
    /// The word of each element.
    pub words: Vec<Word>,
}

impl Presentation {
    pub(super) fn of(monoid: &Monoid, images: &[Element]) -> Self {
        let mut heaps = Vec::from_iter(monoid.origins[1..].iter().map(|own| own.heap as usize));
        heaps.dedup();
        let changed = |word: &Word, index: usize, by: i32| {
            let mut word = word.clone();
            word.0[index] = word.0[index].wrapping_add_signed(by);
            word
        };
        let mut words = vec![Word(vec![0; heaps.len()])];
        for origin in &monoid.origins[1..] {
            let index = heaps.partition_point(|&own| own < origin.heap as usize);
            words.push(changed(&words[origin.earlier as usize], index, 1));
        }
        let elements: HashMap<&Word, usize> = words.iter().zip(0..).collect();
        let mut relations = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            // A left side is no element's word, but all its proper factors are.
            for (word, element) in words.iter().zip(0..) {
                if word.0[index + 1..].iter().any(|&later| later > 0) {
                    break;
                }
                let longer = changed(word, index, 1);
                let is_word =
                    |at| longer.0[at] == 0 || elements.contains_key(&changed(&longer, at, -1));
                if !elements.contains_key(&longer) && (0..index).all(is_word) {
                    let product = monoid.product(element, images[heap]);
                    relations.push([longer, words[usize::from(product)].clone()]);
                }
            }
        }
        let word_of = |&heap: &usize| (heap, words[usize::from(images[heap])].clone());
        Self { generators: heaps.iter().map(word_of).collect(), relations, words }
    }
}
