//! The questions about primes that games ask, answered by `num-prime` with no random choices.

use num_prime::{PrimalityTestConfig, nt_funcs};

use crate::{Flow, Number};

/// No composite number below 3 * 10^24 passes the Miller-Rabin test to the first 13 primes.
const BASES: usize = 13;

/// The sieve covers at most this many numbers at a time.
const LONGEST_SEGMENT: usize = 1 << 16;

/// Exact below 3 * 10^24. Above that, `true` means that the number also passes the Baillie-PSW
/// test, as no known composite number does.
pub fn is_prime(number: Number) -> bool {
    if let Ok(small) = u64::try_from(number) {
        return nt_funcs::is_prime64(small);
    }
    let mut test = PrimalityTestConfig::bpsw();
    test.sprp_trials = BASES;
    nt_funcs::is_prime(&number, Some(test)).probably()
}

/// The prime factors of a positive number in ascending order, each as often as it divides.
pub fn prime_factors(number: u64) -> Vec<u64> {
    let powers = nt_funcs::factorize64(number).into_iter();
    powers.flat_map(|(prime, exponent)| std::iter::repeat_n(prime, exponent)).collect()
}

/// Visits the primes up to `most` in ascending order, sieving only as far as the visitor goes.
/// The sieve of `num-prime` would store every prime up to `most`, outside any budget.
pub(crate) fn each_prime(most: Number, visit: &mut dyn FnMut(Number) -> Flow) -> Flow {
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
        assert!(is_prime((1 << 127) - 1) && is_prime(u128::MAX - 158));
        assert!(!is_prime(((1 << 61) - 1) * ((1 << 61) - 1)));
        // This one passes to all 13 bases.
        assert!(!is_prime(1_287_836_182_261 * 2_575_672_364_521));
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
