//! `reaches("x", ".")`: every group of one content touches another, as a stone needs a liberty.

use super::Content;
use super::sets::{Cells, Set, flood};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub from: Content,
    pub to: Content,
}

/// Whether a position meets them all.
#[inline(always)]
pub fn all_hold<S: Set>(reaches: &[Reach], cells: &Cells<S>, around: impl Fn(S) -> S) -> bool {
    reaches.iter().all(|reach| {
        let stones = cells.holding(reach.from);
        flood(around(cells.holding(reach.to)) & stones, stones, &around) == stones
    })
}

/// For each content, the liberties that may take it, in a position that meets them all. All must
/// have the same content `to`, which makes a cell a liberty.
#[inline(always)]
pub fn spare_liberties<S: Set>(
    reaches: &[Reach],
    cells: &Cells<S>,
    around: impl Fn(S) -> S,
) -> [S; 4] {
    let mut spare = [!S::NONE; 4];
    for reach in reaches {
        let (mut rest, liberties) = (cells.holding(reach.from), cells.holding(reach.to));
        let (mut last, mut breathing) = (S::NONE, around(liberties));
        while rest.any() {
            let (mut group, mut rim) = (rest.lowest(), around(rest.lowest()));
            while (rim & rest & !group).any() {
                let new = rim & rest & !group;
                (group, rim) = (group | new, rim | around(new));
            }
            rest = rest ^ group;
            match rim & liberties {
                own if own == own.lowest() => last = last | own,
                own => breathing = breathing | own,
            }
        }
        for (content, spare) in spare.iter_mut().enumerate() {
            *spare = *spare & if content == reach.from { breathing } else { !last };
        }
    }
    spare
}
