//! Fractions and floats as people read them.

use dashu_base::{DivRem, Sign};
use dashu_int::UBig;
use grundy_exact::rational::{Rational, heap_bytes, to_float};

/// A longer fraction is given to people by its decimal and its length.
const LONGEST_SHOWN: usize = 200;
const LONGEST_IN_A_CELL: usize = 13;
const SIGNIFICANT_DIGITS: usize = 6;

/// The note under an answer that is not exact.
pub const FLOATS: &str = "These are floats, not exact fractions.";

/// "31/5 = 6.2", "13/30 ≈ 0.433333", or "3".
pub fn with_decimal(number: &Rational) -> String {
    let fraction = number.to_string();
    match decimal(number) {
        _ if number.is_int() => fraction,
        (digits, _) if fraction.len() > LONGEST_SHOWN => {
            format!("≈ {digits}; --json has all {} characters of the fraction", fraction.len())
        }
        (digits, is_exact) => format!("{fraction} {} {digits}", if is_exact { "=" } else { "≈" }),
    }
}

/// For a cell of a table: "13/30", or "≈ 0.433333" where the fraction is long.
pub fn briefly(number: &Rational) -> String {
    let fraction = (heap_bytes(number) <= 8).then(|| number.to_string());
    fraction.filter(|text| text.len() <= LONGEST_IN_A_CELL).unwrap_or_else(|| {
        let (digits, is_exact) = decimal(number);
        let digits = digits.trim_end_matches('.');
        if is_exact { digits.into() } else { format!("≈ {digits}") }
    })
}

/// [`with_decimal`] if that takes at most `room` bytes, and else [`briefly`].
pub fn fitted(number: &Rational, room: usize) -> String {
    Some(with_decimal(number)).filter(|text| text.len() <= room).unwrap_or_else(|| briefly(number))
}

/// A float, to the decimal places that are right.
pub fn roughly(number: f64, places: usize) -> String {
    format!("≈ {number:.places$}")
}

/// "52.4%", with more digits for a small chance.
pub fn percent(chance: &Rational) -> String {
    match 100.0 * to_float(chance) {
        share if share > 0.0 && share < 0.005 => format!("{share:.1e}%"),
        share if !(1.0..=99.0).contains(&share) => format!("{share:.2}%"),
        share => format!("{share:.1}%"),
    }
}

/// The decimal, rounded in whole numbers, and whether nothing was lost.
fn decimal(number: &Rational) -> (String, bool) {
    let (sign, top) = number.numerator().clone().into_parts();
    let bottom = number.denominator();
    let zeros =
        if top.is_zero() || &top >= bottom { 0 } else { (bottom / &top).ilog(&10u8.into()) };
    let places = SIGNIFICANT_DIGITS + zeros;
    let (scaled, rest) = (top * UBig::from(10u8).pow(places)).div_rem(bottom);
    let digits = (scaled + u8::from(&rest * 2u8 >= *bottom)).to_string();
    let minus = if sign == Sign::Negative { "-" } else { "" };
    if zeros > 20 {
        let exponent = places + 1 - digits.len();
        return (format!("{minus}{}.{}e-{exponent}", &digits[..1], &digits[1..]), rest.is_zero());
    }
    let digits = format!("{digits:0>width$}", width = places + 1);
    let (units, decimals) = digits.split_at(digits.len() - places);
    let decimals = if rest.is_zero() { decimals.trim_end_matches('0') } else { decimals };
    (format!("{minus}{units}.{decimals}"), rest.is_zero())
}

#[cfg(test)]
mod tests {
    use grundy_exact::rational::ratio;

    use super::*;

    #[test]
    fn a_fraction_is_followed_by_its_decimal() {
        let cases = [
            (ratio(31, 5u8), "31/5 = 6.2"),
            (ratio(-2, 3u8), "-2/3 ≈ -0.666667"),
            (ratio(1, 3000u32), "1/3000 ≈ 0.000333333"),
            (ratio(6, 2u8), "3"),
            (ratio(0, 2u8), "0"),
        ];
        cases.iter().for_each(|(number, text)| assert_eq!(with_decimal(number), *text));
        assert!(with_decimal(&ratio(1, 3 * 10u128.pow(30))).ends_with("≈ 3.33333e-31"));
    }
}
