//! Induced subgraphs, as a search needs them: their components, and one form for many copies.

use std::cmp::Reverse;
use std::sync::Arc;

use grundy_core::Number;
use grundy_core::bits::members;

use super::Graph;

/// With more kinds of edge, following them all at once is slower than a vertex at a time.
const MOST_OFFSETS: usize = 6;

/// Enough for the rotations and reflections of any ring that fits in a word.
const MOST_AUTOMORPHISMS: usize = 128;

/// The search for automorphisms tries this many images of a vertex, and keeps what it has found.
const MOST_TRIES: usize = 30_000;

/// The induced subgraphs of one graph, each given as its set of vertices. Symmetry is found from
/// the edges alone, in a graph of up to 64 vertices.
#[derive(Clone, Debug)]
pub struct Subgraphs {
    neighbours: Arc<[Number]>,
    /// Each difference d between the ends of an edge, with the vertices v that are joined to v + d.
    /// A grid has two. It is empty if there are many.
    offsets: Vec<(u32, u64)>,
    /// A set that has none of these vertices keeps its edges when it is shifted down by so much.
    slides: Vec<(u64, u32)>,
    /// For each automorphism but the identity, and each byte of a set, the image of that byte.
    images: Vec<Box<[[u64; 256]]>>,
}

impl Subgraphs {
    /// Finds the symmetries, which takes a few milliseconds at most.
    pub fn of(graph: &Graph) -> Self {
        let neighbours = Arc::clone(graph.neighbours());
        let (offsets, slides, images) = Default::default();
        let mut own = Self { neighbours, offsets, slides, images };
        if own.neighbours.len() <= 64 {
            own.images = automorphisms(&own.neighbours).iter().map(|to| tabulated(to)).collect();
            own.offsets = offsets_of(&own.neighbours);
            own.slides = own.offsets.iter().flat_map(|&(by, _)| own.slides_by(by)).collect();
        }
        own
    }

    /// The connected components, in the order of their first vertices.
    #[inline]
    pub fn components(&self, mut set: Number) -> impl Iterator<Item = Number> {
        std::iter::from_fn(move || {
            let component = (set != 0).then(|| self.first_component(set))?;
            set ^= component;
            Some(component)
        })
    }

    #[inline]
    fn first_component(&self, set: Number) -> Number {
        let first = set & set.wrapping_neg();
        if self.offsets.is_empty() {
            let (mut reached, mut new) = (first, first);
            while new != 0 && reached != set {
                new = members(new).fold(0, |all, v| all | self.neighbours[v]) & set & !reached;
                reached |= new;
            }
            return reached;
        }
        let (set, mut reached) = (set as u64, first as u64);
        loop {
            let before = reached;
            for &(by, lower) in &self.offsets {
                reached |= ((reached & lower) << by | reached >> by & lower) & set;
            }
            if reached == before || reached == set {
                return reached.into();
            }
        }
    }

    /// A set that induces an isomorphic graph. It is the same for sets that differ by a symmetry of
    /// the whole graph, or by a shift along a path or a grid.
    #[inline]
    pub fn canonical(&self, set: Number) -> Number {
        if set & set.wrapping_sub(1) == 0 {
            return set.min(1);
        }
        let Ok(set) = u64::try_from(set) else { return set };
        let images = self.images.iter().map(|tables| self.slid(image(tables, set)));
        images.fold(self.slid(set), u64::min).into()
    }

    /// The same for two sets, which are moved together.
    #[inline]
    pub fn canonical_pair(&self, sets: [Number; 2]) -> [Number; 2] {
        let [Ok(first), Ok(second)] = sets.map(u64::try_from) else { return sets };
        let slid = |[first, second]: [u64; 2]| {
            let by = (first | second)
                .leading_zeros()
                .abs_diff(self.slid(first | second).leading_zeros());
            [first >> by, second >> by]
        };
        let images = self.images.iter().map(|own| slid([image(own, first), image(own, second)]));
        images.fold(slid([first, second]), Ord::min).map(Number::from)
    }

    /// The neighbours of all the members of a set.
    #[inline]
    pub fn around(&self, set: Number) -> Number {
        if self.offsets.is_empty() {
            return members(set).fold(0, |all, vertex| all | self.neighbours[vertex]);
        }
        let along =
            |&(by, lower): &(u32, u64)| (set as u64 & lower) << by | set as u64 >> by & lower;
        self.offsets.iter().fold(0, |all, offset| all | along(offset)).into()
    }

    #[inline]
    fn slid(&self, set: u64) -> u64 {
        self.slides
            .iter()
            .fold(set, |set, &(stuck, by)| if set & stuck == 0 { set >> by } else { set })
    }

    /// The shift by `by`, with its doublings before it; none if it moves under half of the graph.
    fn slides_by(&self, by: u32) -> Vec<(u64, u32)> {
        let (order, shift) = (self.neighbours.len(), by as usize);
        let all = Number::MAX >> (128 - order);
        // The vertex at which the shift makes or breaks the most edges is left out, until none does.
        let mut free = all >> shift << shift;
        loop {
            let faults = |&v: &usize| {
                ((self.neighbours[v] ^ self.neighbours[v - shift] << shift) & free).count_ones()
            };
            let worst = members(free).min_by_key(|v| Reverse(faults(v)));
            let Some(worst) = worst.filter(|v| faults(v) > 0) else { break };
            free ^= 1 << worst;
        }
        let mut slides = Vec::new();
        if 2 * free.count_ones() as usize >= order {
            let mut by = by;
            while free != 0 {
                slides.insert(0, (!free as u64, by));
                (free, by) = (free & free << by, 2 * by);
            }
        }
        slides
    }
}

#[inline]
fn image(tables: &[[u64; 256]], set: u64) -> u64 {
    let bytes = tables.iter().zip(set.to_le_bytes());
    bytes.fold(0, |image, (table, byte)| image | table[usize::from(byte)])
}

fn offsets_of(neighbours: &[Number]) -> Vec<(u32, u64)> {
    let lower_ends = |by: usize| {
        let ends = neighbours.iter().enumerate().map(|(v, own)| (own >> (v + by) & 1) << v);
        (by as u32, ends.sum::<Number>() as u64)
    };
    let offsets = (1..neighbours.len()).map(lower_ends).filter(|&(_, lower)| lower != 0);
    Some(Vec::from_iter(offsets)).filter(|all| all.len() <= MOST_OFFSETS).unwrap_or_default()
}

fn tabulated(images: &[usize]) -> Box<[[u64; 256]]> {
    let table = |eight: &[usize]| {
        let bits = |byte: usize| {
            eight.iter().enumerate().map(move |(at, to)| (byte as u64 >> at & 1) << to)
        };
        std::array::from_fn(|byte| bits(byte).sum())
    };
    images.chunks(8).map(table).collect()
}

/// Some automorphisms, or all but the identity if they are few. Each lists every vertex's image.
pub(super) fn automorphisms(neighbours: &[Number]) -> Vec<Vec<usize>> {
    // The next vertex is always one that those before it constrain the most.
    let (mut order, mut placed) = (Vec::new(), 0);
    let all = Number::MAX >> (128 - neighbours.len());
    while let Some(next) =
        members(all ^ placed).min_by_key(|&v| Reverse((neighbours[v] & placed).count_ones()))
    {
        order.push(next);
        placed |= 1 << next;
    }
    let images = vec![0; order.len()];
    let mut search = Backtracking { neighbours, order, images, found: Vec::new(), tries: 0 };
    search.extend(0, all);
    search.found
}

struct Backtracking<'a> {
    neighbours: &'a [Number],
    order: Vec<usize>,
    images: Vec<usize>,
    found: Vec<Vec<usize>>,
    tries: usize,
}

impl Backtracking<'_> {
    /// Maps the vertices from `depth` on to the `unused` ones.
    fn extend(&mut self, depth: usize, unused: Number) {
        let neighbours = self.neighbours;
        let Some(&vertex) = self.order.get(depth) else {
            if self.images.iter().enumerate().any(|(from, &to)| from != to) {
                self.found.push(self.images.clone());
            }
            return;
        };
        let fitting = self.order[..depth].iter().fold(unused, |fitting, &earlier| {
            let around = neighbours[self.images[earlier]];
            fitting & if neighbours[vertex] >> earlier & 1 == 1 { around } else { !around }
        });
        let degree = |vertex: usize| neighbours[vertex].count_ones();
        for image in members(fitting).filter(|&image| degree(image) == degree(vertex)) {
            if self.tries == MOST_TRIES || self.found.len() == MOST_AUTOMORPHISMS {
                return;
            }
            self.tries += 1;
            self.images[vertex] = image;
            self.extend(depth + 1, unused ^ 1 << image);
        }
    }
}
