//! Whole numbers and lists of them, as people write them.

use grundy_core::{NUMBER_LIMIT, Number, Result, refuse};

use crate::words::quoted;

enum Fault {
    Spelling,
    TooLarge,
}

/// Reads `1000000`, `1_000_000`, `1e6`, `10^6`, `5*2^20` or `10^18+3`.
pub fn whole(word: &str) -> Result<Number> {
    match integer(word)? {
        number @ 0.. => Ok(number as Number),
        _ => refuse!("{} is negative; write a whole number, 0 or more", quoted(word)),
    }
}

/// Reads a whole number of either sign. A leading minus belongs to the first term: `-2^3+1` is -7.
pub fn integer(word: &str) -> Result<i128> {
    let text = word.trim().replace("**", "^").replace('−', "-");
    let shown = quoted(word);
    match total(&text) {
        Ok(total) if total.unsigned_abs() < NUMBER_LIMIT => Ok(total),
        Ok(_) | Err(Fault::TooLarge) => refuse!("{shown} is too large; the limit is 36 digits"),
        Err(Fault::Spelling) if has_thousands_commas(&text) => {
            refuse!("{shown} has commas in it; write {}", text.replace(',', "_"))
        }
        Err(Fault::Spelling) => {
            refuse!("{shown} is not a whole number; write one like 25, 1_000_000 or 2^20")
        }
    }
}

/// Reads numbers parted by commas or spaces, where a list is expected: `2,5,7`, `--to 300,300`.
pub fn list(text: &str) -> Result<Vec<Number>> {
    if has_thousands_commas(text) && text.contains(",0") {
        return ambiguous(text);
    }
    let items = text.split([',', ' ', '\t', '\n', '\r', '\u{a0}']).filter(|item| !item.is_empty());
    items.map(whole).collect()
}

/// Reads the numbers of a position, where `12,500` could be one number or two.
pub fn position(words: &[&str]) -> Result<Vec<Number>> {
    items(words)?.into_iter().map(whole).collect()
}

/// Parts such a position into its numbers, and leaves them unread.
pub fn items<'a>(words: &[&'a str]) -> Result<Vec<&'a str>> {
    let mut items = Vec::new();
    for word in words.iter().flat_map(|word| word.split_whitespace()) {
        let word = word.trim_matches(['(', ')', '[', ']']);
        if has_thousands_commas(word) {
            return ambiguous(word);
        }
        items.extend(word.split(',').filter(|item| !item.is_empty()));
    }
    Ok(items)
}

fn ambiguous<T>(word: &str) -> Result<T> {
    let (one, several) = (word.replace(',', "_"), word.replace(',', " "));
    refuse!("{} could be one number or a list; write {one} or '{several}'", quoted(word))
}

fn has_thousands_commas(word: &str) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    word.split_once(',').is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && digits(first)
            && !first.starts_with('0')
            && rest.split(',').all(|group| group.len() == 3 && digits(group))
    })
}

fn total(text: &str) -> Result<i128, Fault> {
    let signed = text.replace("e+", "e").replace("E+", "e").replace('-', "+-");
    signed.strip_prefix('+').unwrap_or(&signed).split('+').try_fold(0i128, |total, term| {
        let (sign, factors) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
        let product = factors.split('*').try_fold(sign, |product: i128, factor| {
            product.checked_mul(power(factor)?).ok_or(Fault::TooLarge)
        })?;
        total.checked_add(product).ok_or(Fault::TooLarge)
    })
}

fn power(text: &str) -> Result<i128, Fault> {
    let raised = |base: i128, exponent: i128| {
        u32::try_from(exponent).ok().and_then(|to| base.checked_pow(to)).ok_or(Fault::TooLarge)
    };
    if let Some((base, exponent)) = text.split_once('^') {
        return raised(digits(base)?, digits(exponent)?);
    }
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return digits(text) };
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let zeros = digits(exponent)? - decimals.len() as i128;
    if zeros < 0 || decimals.contains('_') {
        return Err(Fault::Spelling);
    }
    digits(&format!("{units}{decimals}"))?.checked_mul(raised(10, zeros)?).ok_or(Fault::TooLarge)
}

fn digits(text: &str) -> Result<i128, Fault> {
    if !text.split('_').all(|run| !run.is_empty() && run.bytes().all(|b| b.is_ascii_digit())) {
        return Err(Fault::Spelling);
    }
    text.replace('_', "").parse().map_err(|_| Fault::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn peoples_spellings_are_read() {
        for word in ["1000000", "1_000_000", "1e6", "1E+6", "10^6", "10**6", "0.1e7", "5*2*10^5"] {
            assert_eq!(whole(word), Ok(1_000_000), "{word}");
        }
        assert_eq!(whole("2^20-1"), Ok(1_048_575));
        assert_eq!(whole("10^36-1"), Ok(NUMBER_LIMIT - 1));
    }

    #[test]
    fn a_leading_minus_belongs_to_the_first_term() {
        assert_eq!(["-2^3+1", "−2^3-1", "+4"].map(integer), [Ok(-7), Ok(-9), Ok(4)]);
        assert!(["--1", "-", "-10^36"].iter().all(|word| integer(word).is_err()));
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let causes = [
            ("-3", "negative"),
            ("2.5", "not a whole"),
            ("1.55e1", "not a whole"),
            ("1e-3", "not a whole"),
            ("", "not a whole"),
            ("10^36", "36 digits"),
            ("9^99999999999", "36 digits"),
            ("1,000", "write 1_000"),
        ];
        for (word, cause) in causes {
            assert!(whole(word).unwrap_err().to_string().contains(cause), "{word}");
        }
    }

    #[test]
    fn a_list_that_looks_like_one_number_is_refused() {
        assert_eq!(position(&["3,4,5", "6 7", "(8,", "9)"]), Ok(vec![3, 4, 5, 6, 7, 8, 9]));
        assert!(position(&["12,500"]).is_err() && list("1,000,000").is_err());
        assert_eq!(list("300,300"), Ok(vec![300, 300]));
    }
}
