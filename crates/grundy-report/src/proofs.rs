//! The proof of a period, in words.

use grundy_core::heaps::period::Proof;

/// One sentence that names the theorem and the range that it needed.
pub fn sentence(proof: &Proof) -> String {
    match proof {
        Proof::GuySmith { period, checked, outcomes } => {
            let (first, last) = (checked.start(), checked.end());
            let ending =
                if *outcomes { ", and the outcomes follow from the nim values" } else { "" };
            format!(
                "By Guy and Smith's periodicity theorem: g(n + {period}) = g(n) for n from {first} \
                 to {last}, which needs the heaps up to {}, so it holds for every larger n{ending}.",
                last + period
            )
        }
        Proof::CertifiedWindow { period, window, last_rare } => {
            let (first, last) = (window.start(), window.end());
            format!(
                "Heaps {first} to {last} repeat heaps {} to {}. The last heap with a rare value is \
                 {last_rare}, and each of the last {period} heaps reaches every smaller value by a \
                 move that takes or splits off at most {}. So the same moves give the same values \
                 for ever.",
                first - period,
                last - period,
                last + 1 - first,
            )
        }
        Proof::RepeatedWindow { period, window } => {
            let (first, last) = (window.start(), window.end());
            format!(
                "No move takes more than {}, so that many values in a row fix all later ones, and \
                 heaps {first} to {last} repeat heaps {} to {}.",
                last + 1 - first,
                first - period,
                last - period,
            )
        }
        Proof::RepeatedLines { axis, line_period, period, window } => {
            let (first, last) = (window.start(), window.end());
            let (x, y) = if *axis == 0 { ("x", "y") } else { ("y", "x") };
            format!(
                "Every line of fixed {x} repeats after {line_period} values of {y}, twice the step \
                 down in {y}, and no move takes more than {} from {x}; the lines {x} = {first} to \
                 {last} repeat the lines {} to {}, so all later ones repeat too.",
                last + 1 - first,
                first - period,
                last - period,
            )
        }
        Proof::Recurrence { checked_to: [x, y], outcomes } => {
            let rule = if *outcomes { "P/N" } else { "mex" };
            format!(
                "The repeated pattern obeys the {rule} rule for all x <= {x} and y <= {y}; every \
                 later equation is a copy of one of these, and as every play ends they have one \
                 solution."
            )
        }
        Proof::Stated(sentence) => sentence.clone(),
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::Budget;
    use grundy_core::heaps::Sequence;
    use grundy_core::heaps::octal::{OctalSequence, Splitting};
    use grundy_core::heaps::period::{PeriodSearch, Periodicity};
    use grundy_core::heaps::subtraction::{Amounts, SubtractionSequence, Valuation};
    use grundy_core::heaps::tables::Measure;
    use grundy_core::heaps::vector::{Offsets, Plane};

    use super::*;

    #[test]
    fn each_kernel_has_its_proof_told_with_its_ranges() {
        let budget = &Budget::new();
        let told =
            |found: grundy_core::Result<Periodicity>| sentence(&found.unwrap().proof.unwrap());
        let [whole, take, split] = [[1, 2]; 3].map(Vec::from);
        let mut kayles =
            OctalSequence::new(Splitting { whole, take, split, unequal: false }).unwrap();
        assert_eq!(
            told(kayles.period(PeriodSearch { outcomes: true, ..PeriodSearch::default() }, budget)),
            "By Guy and Smith's periodicity theorem: g(n + 12) = g(n) for n from 71 to 155, which \
             needs the heaps up to 167, so it holds for every larger n, and the outcomes follow \
             from the nim values."
        );
        let mut game = SubtractionSequence::new(Amounts::Finite(vec![2, 4, 7]), Valuation::Nim);
        assert_eq!(
            told(game.period(PeriodSearch::default(), budget)),
            "No move takes more than 7, so that many values in a row fix all later ones, and \
             heaps 11 to 17 repeat heaps 8 to 14."
        );
        let plane = |moves| Plane::new(Offsets::new(moves).unwrap(), Measure::NimValue);
        assert_eq!(
            told(plane(vec![[-2, 0], [1, -3]]).period(None, budget)),
            "Every line of fixed y repeats after 4 values of x, twice the step down in x, and no \
             move takes more than 3 from y; the lines y = 12 to 14 repeat the lines 0 to 2, so \
             all later ones repeat too."
        );
        assert_eq!(
            told(plane(vec![[-2, 1], [1, -2]]).period(None, budget)),
            "The repeated pattern obeys the mex rule for all x <= 7 and y <= 7; every later \
             equation is a copy of one of these, and as every play ends they have one solution."
        );
    }
}
