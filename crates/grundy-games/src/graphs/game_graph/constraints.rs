//! The linear constraints of `where`, such as `a + 1/2*b >= 0.5; c = 2*a`.

use grundy_exact::rational::Rational;
use grundy_exact::simplex::Constraint;
use grundy_report::fractions;
use grundy_report::words::quoted;

/// `names` says where each edge of the group leads. Any other successor has probability 0. A fault
/// is a clause that can follow "but".
pub fn read(
    text: &str,
    names: &[&str],
    is_successor: impl Fn(&str) -> bool,
) -> Result<Vec<Constraint>, String> {
    let text = text.replace('−', "-").replace('≤', "<=").replace('≥', ">=").replace("==", "=");
    let mut rows = Vec::new();
    for clause in text.split(';').filter(|clause| !clause.trim().is_empty()) {
        let found = ["<=", ">=", "="].map(|sign| Some((sign, clause.split_once(sign)?)));
        let is_alone = |(_, (left, right)): &(_, (&str, &str))| {
            ![left, right].iter().any(|side| side.contains(['<', '>', '=']))
        };
        let Some((sign, (left, right))) = found.into_iter().flatten().find(is_alone) else {
            return Err("each constraint needs one <=, >= or =, and a ; before the next".into());
        };
        let right = terms(right)?.into_iter().map(|(factor, name)| (-factor, name));
        let terms = Vec::from_iter(terms(left)?.into_iter().chain(right));
        if terms.iter().all(|(_, name)| name.is_none()) {
            return Err(
                "a constraint must name a successor, which begins with a letter or _".into()
            );
        }
        let mut row =
            Constraint { coefficients: vec![Rational::ZERO; names.len()], bound: Rational::ZERO };
        for (factor, name) in terms {
            match name {
                None => row.bound -= factor,
                Some(name) if names.contains(&name) || is_successor(name) => {
                    let all = row.coefficients.iter_mut().zip(names);
                    all.filter(|(_, own)| **own == name).for_each(|(sum, _)| *sum += &factor);
                }
                Some(name) => return Err(format!("no edge leads from here to {}", quoted(name))),
            }
        }
        rows.extend((sign != "<=").then(|| row.reversed()));
        rows.extend((sign != ">=").then_some(row));
    }
    Ok(rows)
}

/// A sum of products, each of numbers and at most one name.
fn terms(side: &str) -> Result<Vec<(Rational, Option<&str>)>, String> {
    let fault = || format!("{} is not a sum of terms like a, 0.3 and 1/2*b", quoted(side.trim()));
    let (mut terms, mut rest) = (Vec::new(), side.trim());
    loop {
        let mut factor = if rest.starts_with('-') { Rational::NEG_ONE } else { Rational::ONE };
        rest = rest.strip_prefix(['+', '-']).unwrap_or(rest);
        let (mut name, mut divides) = (None, false);
        loop {
            let word;
            (word, rest) = first_word(rest.trim_start());
            if word.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') {
                if divides || name.replace(word).is_some() {
                    return Err(fault());
                }
            } else {
                match fractions::signed(word) {
                    Ok(number) if !divides => factor *= number,
                    Ok(number) if !number.is_zero() => factor /= number,
                    _ => return Err(fault()),
                }
            }
            divides = rest.starts_with('/');
            let Some(more) = rest.strip_prefix(['*', '/']) else { break };
            rest = more;
        }
        terms.push((factor, name));
        if rest.is_empty() {
            return Ok(terms);
        } else if !rest.starts_with(['+', '-']) {
            return Err(fault());
        }
    }
}

/// A name or a number, and what follows it. The sign of an exponent belongs to its number.
fn first_word(text: &str) -> (&str, &str) {
    let is_number = text.starts_with(|letter: char| letter.is_ascii_digit() || letter == '.');
    let ends = |&(at, letter): &(usize, char)| match letter {
        '+' | '-' => !(is_number && text[..at].ends_with(['e', 'E'])),
        _ => letter.is_whitespace() || matches!(letter, '*' | '/'),
    };
    let (word, rest) =
        text.split_at(text.char_indices().find(ends).map_or(text.len(), |end| end.0));
    (word, rest.trim_start())
}

#[cfg(test)]
mod tests {
    use grundy_report::words::joined;

    use super::*;

    fn rows(text: &str) -> Result<Vec<String>, String> {
        let rows = read(text, &["a", "e", "a"], |name| name == "other")?;
        Ok(rows
            .iter()
            .map(|row| format!("{} <= {}", joined(&row.coefficients, " "), row.bound))
            .collect())
    }

    #[test]
    fn both_sides_are_gathered_and_parallel_edges_share_a_name() {
        assert_eq!(rows("a + 1/2*e >= 0.5").unwrap(), ["-1 -1/2 -1 <= -1/2"]);
        assert_eq!(rows("-e-2.5e-1≤a*3/4 - other;").unwrap(), ["-3/4 -1 -3/4 <= 1/4"]);
        assert_eq!(rows("e = 2*a").unwrap(), ["2 -1 2 <= 0", "-2 1 -2 <= 0"]);
    }

    #[test]
    fn anything_else_is_refused() {
        let wrong =
            ["a", "a < 1", "a =< 1", "0 <= a <= 1", "a*e = 0", "1/a = 2", "a/0 = 1", "2 a = 1"];
        for text in wrong.into_iter().chain(["b = 1", "1 = 1", "a =", "a + = 1", "(a) = 1"]) {
            assert!(rows(text).is_err(), "{text}");
        }
    }
}
