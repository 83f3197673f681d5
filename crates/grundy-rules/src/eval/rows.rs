//! Work on many short rows of numbers, all of one width.

/// Rows up to this width get loops of their own.
const WIDEST: usize = 6;

/// Calls `work` with the width, as a constant if it is small, so that loops over a row unroll.
#[inline(always)]
pub fn unrolled<T>(width: usize, work: impl FnOnce(usize) -> T) -> T {
    match width {
        1 => work(1),
        2 => work(2),
        3 => work(3),
        4 => work(4),
        5 => work(5),
        WIDEST => work(WIDEST),
        _ => work(width),
    }
}

/// Sorts the `width` numbers from `start` on, in each row of `stride` numbers.
pub fn sort_each(rows: &mut [i64], stride: usize, start: usize, width: usize) {
    if width < 2 {
        return;
    }
    unrolled(
        width,
        #[inline(always)]
        |width| {
            for row in rows.chunks_exact_mut(stride) {
                sort(&mut row[start..][..width]);
            }
        },
    );
}

/// A short row takes an insertion sort that never stops early, and so has no branch to mispredict.
#[inline(always)]
fn sort(row: &mut [i64]) {
    if row.len() > WIDEST {
        return row.sort_unstable();
    }
    for end in 1..row.len() {
        for at in (0..end).rev() {
            let (a, b) = (row[at], row[at + 1]);
            (row[at], row[at + 1]) = (a.min(b), a.max(b));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A fixed series of exchanges sorts everything if it sorts all rows of zeros and ones.
    #[test]
    fn only_the_chosen_numbers_are_sorted_at_every_width() {
        for width in 0..=WIDEST + 2 {
            let row = |bits: i64| (0..width).map(move |at| bits >> at & 1);
            let framed = |bits| [9].into_iter().chain(row(bits)).chain([-9]);
            let mut rows: Vec<_> = (0..1 << width).flat_map(framed).collect();
            let mut expected = rows.clone();
            expected.chunks_mut(width + 2).for_each(|row| row[1..=width].sort());
            sort_each(&mut rows, width + 2, 1, width);
            assert_eq!(rows, expected, "width {width}");
        }
    }
}
