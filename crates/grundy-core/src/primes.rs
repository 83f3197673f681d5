//! Testing and listing prime numbers.

use dashu_base::Gcd;

use super::Number;
use crate::error::Flow;

/// No composite number below 3 * 10^24 passes the Miller-Rabin test to all of these bases.
const BASES: [Number; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

/// The sieve covers at most this many numbers at a time.
const LONGEST_SEGMENT: usize = 1 << 16;

/// Exact below 3 * 10^24. Above that, `true` means a strong probable prime to thirteen bases.
pub fn is_prime(number: Number) -> bool {
    if let Some(&base) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return number == base;
    }
    if number < 43 * 43 {
        return number > 1;
    }
    let twos = (number - 1).trailing_zeros();
    BASES.iter().all(|&base| {
        let first = power(base, (number - 1) >> twos, number);
        let squares = std::iter::successors(Some(first), |&x| Some(product(x, x, number)));
        first == 1 || squares.take(twos as usize).any(|x| x == number - 1)
    })
}

fn power(base: Number, exponent: Number, modulus: Number) -> Number {
    (0..Number::BITS - exponent.leading_zeros()).rev().fold(1, |result, bit| {
        let square = product(result, result, modulus);
        if exponent >> bit & 1 == 1 { product(square, base, modulus) } else { square }
    })
}

/// `a * b % modulus`, for `a` and `b` below the modulus.
fn product(a: Number, b: Number, modulus: Number) -> Number {
    if let Some(product) = a.checked_mul(b) {
        return product % modulus;
    }
    let add = |x: Number, y: Number| if x >= modulus - y { x - (modulus - y) } else { x + y };
    (0..Number::BITS).rev().fold(0, |sum, bit| add(add(sum, sum), a * (b >> bit & 1)))
}

/// The prime factors of a positive number in ascending order, each as often as it divides.
pub fn prime_factors(number: u64) -> Vec<u64> {
    let (mut factors, mut unsplit) = (Vec::new(), vec![number]);
    while let Some(number) = unsplit.pop() {
        if is_prime(number.into()) {
            factors.push(number);
        } else if number > 1 {
            let factor = proper_factor(number);
            unsplit.extend([factor, number / factor]);
        }
    }
    factors.sort_unstable();
    factors
}

/// A factor of a composite number, by trial division and then by Pollard's rho method.
fn proper_factor(number: u64) -> u64 {
    if let Some(small) = (2..1 << 10).find(|&small| number.is_multiple_of(small)) {
        return small;
    }
    let mut shift = 0;
    loop {
        shift += 1;
        let step = |x: u64| ((Number::from(x).pow(2) + shift) % Number::from(number)) as u64;
        let (mut slow, mut fast, mut common) = (2, 2, 1);
        while common == 1 {
            (slow, fast) = (step(slow), step(step(fast)));
            common = number.gcd(slow.abs_diff(fast));
        }
        if common < number {
            return common;
        }
    }
}

/// Visits the primes up to `most` in ascending order, sieving only as far as the visitor goes.
pub fn each_prime(most: Number, visit: &mut dyn FnMut(Number) -> Flow) -> Flow {
    let most = usize::try_from(most).unwrap_or(usize::MAX);
    let (mut divisors, mut composite, mut first) = (Vec::<usize>::new(), Vec::new(), 2);
    while first <= most {
        // A segment ends below the square of its start, so its divisors are all known.
        let len = first.min(LONGEST_SEGMENT).min(most - first + 1);
        composite.clear();
        composite.resize(len, false);
        let root = (first + len).isqrt();
        for &divisor in divisors.iter().take_while(|&&divisor| divisor <= root) {
            let multiples = composite.iter_mut().skip(first.next_multiple_of(divisor) - first);
            multiples.step_by(divisor).for_each(|multiple| *multiple = true);
        }
        for prime in (first..first + len).filter(|number| !composite[number - first]) {
            if prime <= most / prime {
                divisors.push(prime);
            }
            visit(prime as Number)?;
        }
        first += len;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sieve_and_the_test_agree() {
        let mut sieved = Vec::new();
        let mut keep = |prime| {
            sieved.push(prime);
            Ok(())
        };
        each_prime(200_000, &mut keep).unwrap();
        assert_eq!(sieved.len(), 17_984);
        assert!((0..=200_000).filter(|&number| is_prime(number)).eq(sieved));
    }

    #[test]
    fn large_primes_are_told_from_strong_pseudoprimes() {
        assert!(is_prime((1 << 61) - 1) && is_prime((1 << 107) - 1));
        assert!(!is_prime(3_825_123_056_546_413_051));
        assert!(!is_prime(318_665_857_834_031_151_167_461));
    }

    #[test]
    fn numbers_fall_into_their_prime_factors() {
        assert!(prime_factors(1).is_empty());
        assert_eq!(prime_factors(360), [2, 2, 2, 3, 3, 5]);
        assert_eq!(prime_factors(1031 * 1031 * 1031), [1031; 3]);
        assert_eq!(prime_factors(999_999_937 * 999_999_929), [999_999_929, 999_999_937]);
        assert_eq!(prime_factors(u64::MAX), [3, 5, 17, 257, 641, 65537, 6_700_417]);
    }
}
