//! The misère quotient of the heaps up to some size, which grows by one heap at a time.

use super::monoid::{Element, Heaps, Monoid, heaps_of};
use super::options::Options;
use super::refinement::refined;
use super::verifier::Verifier;
use crate::{Budget, Result};

/// A monoid, with the image of each heap, that has been proved to tell who wins all their sums.
#[derive(Debug)]
pub(super) struct Partial {
    pub monoid: Monoid,
    pub images: Vec<Element>,
    verifier: Verifier,
}

impl Partial {
    /// That of no heaps.
    pub fn new(budget: &Budget) -> Result<Self> {
        let monoid = Monoid::trivial(budget)?;
        Ok(Self { verifier: Verifier::new(&monoid, budget)?, monoid, images: Vec::new() })
    }

    /// Takes in the last heap of `options`. An error changes nothing.
    pub fn add_heap(&mut self, options: &Options, budget: &Budget) -> Result<()> {
        let heap = self.images.len();
        if let Some(image) = self.old_element_for(heap, options, budget)? {
            self.images.push(image);
            return Ok(());
        }
        let images = [&self.images[..], &[0]].concat();
        let (mut monoid, mut images) =
            refined((&self.monoid, &images), options, &[heap as u32], budget)?;
        loop {
            match verified(&monoid, &images, options, budget)? {
                Ok(verifier) => {
                    *self = Self { monoid, images, verifier };
                    return Ok(());
                }
                Err(misjudged) => {
                    (monoid, images) = refined((&monoid, &images), options, &misjudged, budget)?
                }
            }
        }
    }

    /// The element as which a new heap plays in all sums, if there is one.
    fn old_element_for(
        &mut self,
        heap: usize,
        options: &Options,
        budget: &Budget,
    ) -> Result<Option<Element>> {
        let Self { monoid, images, verifier } = self;
        if !options.has_moves(heap) {
            return Ok(Some(0));
        }
        let wins =
            verifier.wins(&options.images(heap, (images, |a, b| monoid.product(a, b)), budget)?);
        budget.spend(monoid.order() as u64)?;
        for image in 0..monoid.order() as Element {
            if verifier.first_clash(image, &wins).is_none()
                && verifier.add_heap(monoid, (heap as u32, image, &wins), None, budget)?.is_none()
            {
                return Ok(Some(image));
            }
        }
        Ok(None)
    }
}

fn with_heap(mut heaps: Heaps, heap: usize) -> Heaps {
    heaps.insert(heaps.partition_point(|&own| own as usize > heap), heap as u32);
    heaps
}

/// The verifier that has passed all heaps, or else the earliest misjudged sum, which has the last heap.
fn verified(
    monoid: &Monoid,
    images: &[Element],
    options: &Options,
    budget: &Budget,
) -> Result<Result<Verifier, Heaps>> {
    let (mut verifier, mut earliest_clash) = (Verifier::new(monoid, budget)?, None::<Heaps>);
    for (heap, &image) in images.iter().enumerate().filter(|&(heap, _)| options.has_moves(heap)) {
        let wins =
            verifier.wins(&options.images(heap, (images, |a, b| monoid.product(a, b)), budget)?);
        let clash = verifier
            .first_clash(image, &wins)
            .map(|other| with_heap(heaps_of(&monoid.origins, other), heap));
        earliest_clash = earliest_clash.into_iter().chain(clash).min();
        let clash = earliest_clash.take_if(|_| heap + 1 == images.len());
        if let Some(failure) =
            verifier.add_heap(monoid, (heap as u32, image, &wins), clash, budget)?
        {
            return Ok(Err(failure));
        }
    }
    Ok(Ok(verifier))
}
