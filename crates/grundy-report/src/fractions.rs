//! Fractions and decimals as people write them, read exactly.

use grundy_core::{Result, refuse};
use grundy_exact::rational::{Rational, ratio};

use super::numbers::whole;
use crate::words::quoted;

/// Reads a number above 0: `3`, `3/5`, `0.45` or `1/2^10`.
pub fn positive(word: &str) -> Result<Rational> {
    let (top, bottom) = word.split_once('/').unwrap_or((word, "1"));
    match (decimal(top), decimal(bottom)) {
        (Some(top), Some(bottom)) if !top.is_zero() && !bottom.is_zero() => Ok(top / bottom),
        _ => refuse!(
            "{} is not a number above 0 of at most 36 digits; write one like 3, 3/5 or 0.45",
            quoted(word)
        ),
    }
}

/// Reads any number: `0`, `-0.25`, `−2/3`, `2.5e-7` or `10^-9`.
pub fn signed(word: &str) -> Result<Rational> {
    let negated = word.trim().strip_prefix(['-', '−']);
    let size = negated.unwrap_or(word);
    let (top, bottom) = size.split_once('/').unwrap_or((size, "1"));
    // The sign goes to the whole fraction, so `-1+3` would come out as -4.
    let is_sum = has_sign(size, &['-', '−']) || negated.is_some() && has_sign(top, &['+']);
    match (scientific(top), scientific(bottom)) {
        (Some(top), Some(bottom)) if !bottom.is_zero() && !is_sum => {
            Ok(if negated.is_some() { -top / bottom } else { top / bottom })
        }
        _ => refuse!(
            "{} is not a number of at most 36 digits; write one like 3, -2/3 or 0.45",
            quoted(word)
        ),
    }
}

/// Whether one of `signs` stands anywhere but in an exponent.
fn has_sign(text: &str, signs: &[char]) -> bool {
    text.match_indices(signs).any(|(at, _)| !text[..at].ends_with(['e', 'E', '^']))
}

/// A decimal, perhaps with an exponent of either sign.
fn scientific(text: &str) -> Option<Rational> {
    let text = text.trim().replace('−', "-");
    if let Some((base, exponent)) = text.split_once("^-") {
        let is_plain = [base, exponent].iter().all(|part| part.parse::<u32>().is_ok());
        let power =
            whole(&format!("{base}^{exponent}")).ok().filter(|&power| is_plain && power > 0);
        return Some(ratio(1, power?));
    }
    let Some((digits, exponent)) = text.split_once(['e', 'E']) else { return decimal(&text) };
    let exponent: i32 = exponent.parse().ok().filter(|_| !digits.contains(['+', '*', '^']))?;
    let power = Rational::from(whole(&format!("10^{}", exponent.unsigned_abs())).ok()?);
    Some(if exponent < 0 { decimal(digits)? / power } else { decimal(digits)? * power })
}

/// Reads the chance of something that may or may not happen.
pub fn chance(word: &str) -> Result<Rational> {
    match positive(word) {
        Ok(chance) if chance < Rational::ONE => Ok(chance),
        _ => refuse!(
            "{} is not a chance above 0 and below 1, of at most 36 digits; write one like 3/5 or 0.45",
            quoted(word)
        ),
    }
}

fn decimal(text: &str) -> Option<Rational> {
    if let Ok(number) = whole(text) {
        return Some(number.into());
    }
    let (units, decimals) = text.trim().split_once('.')?;
    let digits = format!("{units}{decimals}");
    let scale = 10u128.checked_pow(decimals.len().try_into().ok()?)?;
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
    Some(ratio(whole(&digits).ok().filter(|_| is_plain)?, scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_and_fractions_are_exact() {
        for word in ["9/20", "0.45", ".450", "4.5/10", " 45 / 1e2"] {
            assert_eq!(chance(word), Ok(ratio(9, 20u8)), "{word}");
        }
    }

    #[test]
    fn a_signed_number_may_be_zero_or_negative() {
        assert_eq!(signed("0.0"), Ok(Rational::ZERO));
        for word in ["-1/4", " −0.25", "-.25"] {
            assert_eq!(signed(word), Ok(ratio(-1, 4u8)), "{word}");
        }
        assert!(["", "-", "--1", "1/-2", "1/0", "3-1"].iter().all(|word| signed(word).is_err()));
        assert!(
            ["25e-2", "2.5E−1", "2^-2", "0.025e1"].iter().all(|w| signed(w) == Ok(ratio(1, 4u8)))
        );
        assert!(["0^-1", "1+2^-1", "1e-99", "e-1", "1+1e-1"].iter().all(|w| signed(w).is_err()));
        assert!(signed("-1+3").is_err() && signed("-1e+1") == Ok(ratio(-10, 1u8)));
    }

    #[test]
    fn anything_else_is_refused() {
        for word in ["", ".", "0", "0.0", "-0.5", "1/0", "1/2/3", "0.1.2", "0.5+1", "half"] {
            assert!(positive(word).is_err(), "{word}");
        }
        assert!(chance("1").is_err() && chance("3/2").is_err());
    }
}
