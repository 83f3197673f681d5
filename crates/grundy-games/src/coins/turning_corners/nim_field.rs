//! Nim multiplication, which makes the numbers below 2^64 a field with XOR as its sum.
//!
//! The numbers below F = 2, 4, 16, 256, ... are a subfield. F times a smaller number is the
//! ordinary product and F times F is F + F/2, so a number is a pair `high * F + low` over it.

use std::sync::LazyLock;

static BYTE_PRODUCTS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    (0..1 << 16).map(|pair| by_halves(pair >> 8, pair & 255, 8, &[]) as u8).collect()
});

pub fn nim_product(a: u64, b: u64) -> u64 {
    by_halves(a, b, width(a | b), &BYTE_PRODUCTS)
}

/// The number whose nim product with `a` is 1; `None` for 0.
pub fn nim_inverse(a: u64) -> Option<u64> {
    if a < 2 {
        return (a == 1).then_some(1);
    }
    // The product of `a` and its conjugate, in which F + 1 stands for F, lies in the subfield.
    let conjugate = a ^ (a >> (width(a) / 2));
    nim_inverse(nim_product(a, conjugate)).map(|inverse| nim_product(conjugate, inverse))
}

/// How many bits the numbers have in the least subfield that holds `a`.
pub fn width(a: u64) -> u32 {
    (u64::BITS - a.leading_zeros()).next_power_of_two()
}

/// The product of two numbers of `bits` bits. `bytes` is the table of small products, or empty.
fn by_halves(a: u64, b: u64, bits: u32, bytes: &[u8]) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    if bits <= 8 && !bytes.is_empty() {
        return bytes[(a << 8 | b) as usize].into();
    }
    let half = bits / 2;
    let times = |x, y| by_halves(x, y, half, bytes);
    let split = |x: u64| (x >> half, x & ((1 << half) - 1));
    let ((a_high, a_low), (b_high, b_low)) = (split(a), split(b));
    let lows = times(a_low, b_low);
    let high = times(a_high ^ a_low, b_high ^ b_low) ^ lows;
    high << half | (times(times(a_high, b_high), 1 << (half - 1)) ^ lows)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn small_products_follow_conways_definition() {
        let mut table = [[0u64; 40]; 40];
        for (x, y) in (0..40).flat_map(|x| (0..40).map(move |y| (x, y))) {
            let mut seen = [false; 257];
            for (a, b) in (0..x).flat_map(|a| (0..y).map(move |b| (a, b))) {
                seen[(table[a][y] ^ table[x][b] ^ table[a][b]) as usize] = true;
            }
            table[x][y] = seen.iter().take_while(|&&seen| seen).count() as u64;
            assert_eq!(nim_product(x as u64, y as u64), table[x][y]);
        }
    }

    #[test]
    fn fermat_powers_multiply_by_their_two_rules() {
        for power in (0..6).map(|n| 1u64 << (1 << n)) {
            assert_eq!(nim_product(power, power), power / 2 * 3);
            assert_eq!(nim_product(power, power - 1), power * (power - 1));
        }
        assert_eq!(nim_inverse(0), None);
    }

    proptest! {
        #[test]
        fn the_field_laws_hold(a: u64, b: u64, c: u64, shift in 0..64u32) {
            let a = (a >> shift).max(1);
            prop_assert_eq!(nim_product(a, b), nim_product(b, a));
            prop_assert_eq!(nim_product(a, b ^ c), nim_product(a, b) ^ nim_product(a, c));
            prop_assert_eq!(nim_product(a, nim_product(b, c)), nim_product(nim_product(a, b), c));
            prop_assert_eq!(nim_product(a, nim_inverse(a).unwrap()), 1);
        }
    }
}
