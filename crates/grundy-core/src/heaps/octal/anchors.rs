//! For each rare value, the moves that are most likely to reach it.
//!
//! An anchor splits a fixed small heap off, or takes a fixed amount. It reaches its target from
//! every heap whose other part has one particular value, the partner. The choice of anchors affects
//! only speed.

use super::census::Colouring;
use super::engine::Known;
use super::values::xor_bound;

/// Anchors are tried this many at a time.
const ROUND: usize = 4;

/// Anchors look back this far for each value of the game.
const DEPTH_PER_VALUE: usize = 64;

/// After about so many anchors, or at partners this scarce, scanning the heaps left is cheaper.
const ENOUGH_ANCHORS: usize = 320;
const LOWEST_BAR: f32 = 0.0005;

/// Anchors with one partner tend to serve the same heaps. So the next is worth its share divided
/// by 1 + `OVERLAP` times the shares of those before, and nothing once they sum to `MOST_COVERED`.
const OVERLAP: f32 = 4.0;
const MOST_COVERED: f32 = 1.5;

/// Anchors whose distances are equal modulo 8, as places in the bitmaps of the partners.
#[derive(Clone, Copy)]
pub struct Round {
    /// Where the byte with the partner of the first heap is, for each anchor.
    pub bytes: [u32; ROUND],
    /// Which bit of that byte it is.
    pub bit: u32,
}

pub struct Anchors {
    /// The rounds for each value, the most promising first.
    pub rounds: Vec<Vec<Round>>,
    /// No anchor looks further back than this multiple of 8.
    pub depth: usize,
    /// The most heaps that are certified with one set of bitmaps.
    pub piece: usize,
    pub colouring: Colouring,
    /// How many heaps were known when these were chosen.
    chosen_at: usize,
}

#[derive(Clone, Copy)]
struct Anchor {
    distance: usize,
    partner: usize,
}

impl Anchors {
    pub fn choose(known: &Known) -> Self {
        let (values, colouring) = (usize::from(known.census.largest) + 1, known.census.colouring);
        let depth = (DEPTH_PER_VALUE * values).min(known.len() / 2 - 1).min(known.horizon) / 8 * 8;
        let piece = (2 * depth).next_multiple_of(512).clamp(1 << 12, 1 << 14);
        let mut anchors =
            Self { rounds: Vec::new(), depth, piece, colouring, chosen_at: known.len() };
        let distances = distances_by_value(known, depth);
        let shares = recent_shares(known, 2 * depth);
        for target in 0..values {
            let parity = [0, 1].into_iter().find(|&heap| colouring.is_rare(target as u16, heap));
            let best = parity.map(|parity| best_anchors(target, parity, &distances, &shares));
            anchors.rounds.push(anchors.in_rounds(&best.unwrap_or_default()));
        }
        anchors
    }

    /// Whether the game has changed enough to choose again, or these reach forgotten values.
    pub fn are_stale(&self, known: &Known) -> bool {
        self.colouring != known.census.colouring
            || known.len() > 4 * self.chosen_at
            || self.depth > known.horizon
    }

    /// The length of one bitmap. It is an odd number of cache lines, to spread them over the cache.
    #[inline(always)]
    pub fn bitmap_bytes(&self) -> usize {
        (((self.depth + self.piece).div_ceil(512) + 2) | 1) * 64
    }

    fn in_rounds(&self, anchors: &[Anchor]) -> Vec<Round> {
        let (mut rounds, mut open) = (Vec::<Round>::new(), [(0, ROUND); 8]);
        for anchor in anchors {
            let place = self.depth - anchor.distance;
            let byte = (anchor.partner * self.bitmap_bytes() + place / 8) as u32;
            let (round, filled) = &mut open[place % 8];
            if *filled == ROUND {
                (*round, *filled) = (rounds.len(), 0);
                rounds.push(Round { bytes: [byte; ROUND], bit: place as u32 % 8 });
            }
            rounds[*round].bytes[*filled] = byte;
            *filled += 1;
        }
        rounds
    }
}

/// For each value of the small part, the distances up to `depth` at which the other part stands.
fn distances_by_value(known: &Known, depth: usize) -> Vec<Vec<usize>> {
    let mut distances = vec![Vec::new(); xor_bound(known.census.largest)];
    distances[0].extend(known.rules.take.iter().filter(|&&amount| amount <= depth));
    for distance in 1..=depth {
        for part in known.rules.rests(distance) {
            distances[usize::from(known.values.get(part))].push(distance);
        }
    }

    distances
}

/// Each value with its share of the even heaps and of the odd ones among the last `count`, the
/// most frequent first.
fn recent_shares(known: &Known, count: usize) -> Vec<(usize, [f32; 2])> {
    let mut shares = vec![[0.0; 2]; usize::from(known.census.largest) + 1];
    let weight = 1.0 / count as f32;
    for heap in known.len() - count..known.len() {
        let share = &mut shares[usize::from(known.values.get(heap))];
        if known.census.colouring.parity.is_some() {
            share[heap % 2] += 2.0 * weight;
        } else {
            *share = share.map(|share| share + weight);
        }
    }
    let mut partners: Vec<_> = shares.into_iter().enumerate().collect();
    partners.sort_by(|(_, a), (_, b)| b[0].max(b[1]).total_cmp(&a[0].max(a[1])));
    partners
}

/// The anchors with the most frequent partners, for heaps of one parity, the best first. They are
/// taken in passes with a falling bar.
fn best_anchors(
    target: usize,
    parity: usize,
    distances: &[Vec<usize>],
    partners: &[(usize, [f32; 2])],
) -> Vec<Anchor> {
    let mut anchors = Vec::new();
    let mut taken = vec![(0, 0.0); partners.len()];
    let mut bar = 0.25;
    while bar > LOWEST_BAR && anchors.len() < ENOUGH_ANCHORS + partners.len() / 4 {
        for (&(partner, shares), (next, covered)) in partners.iter().zip(&mut taken) {
            let best = shares[0].max(shares[1]);
            if best < bar {
                break;
            }
            while best >= bar * (1.0 + OVERLAP * *covered)
                && *covered < MOST_COVERED
                && let Some(&distance) = distances[target ^ partner].get(*next)
            {
                let share = shares[(parity + distance) % 2];
                if share > 0.0 {
                    anchors.push(Anchor { distance, partner });
                }
                (*next, *covered) = (*next + 1, *covered + share);
            }
        }
        bar *= 0.75;
    }
    anchors
}
