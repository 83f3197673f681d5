//! What each vector operation means, as a plain loop over any number of bytes. The instruction sets
//! are held to it, and the kernels run on it at sizes that this processor lacks.

use std::array::from_fn;

use super::{Kernel, Lanes, Simd, Words};

pub fn run<K: Kernel>(bytes: usize, kernel: K) -> K::Output {
    match bytes {
        16 => kernel.vector(Model::<16>),
        _ => kernel.vector(Model::<64>),
    }
}

#[derive(Clone, Copy)]
struct Model<const N: usize>;

fn each_word<const N: usize>(bytes: [u8; N], change: impl Fn(u64) -> u64) -> [u8; N] {
    let words = bytes.as_chunks().0;
    from_fn(|at| change(u64::from_le_bytes(words[at / 8])).to_le_bytes()[at % 8])
}

/// Defines methods of the model, each by the byte that it puts in a lane.
macro_rules! by_lane {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) = |$lane:pat_param| $byte:expr;)*) => {$(
        fn $name(self, $($argument: $kind),*) -> [u8; N] {
            from_fn(|$lane| $byte)
        }
    )*};
}

impl<const N: usize> Words for Model<N> {
    type Vector = [u8; N];

    const BYTES: usize = N;

    by_lane! {
        fn load_at(bytes: &[u8], first: usize) = |at| bytes[first + at];
        fn splat(byte: u8) = |_| byte;
        fn and(a: [u8; N], b: [u8; N]) = |at| a[at] & b[at];
        fn or(a: [u8; N], b: [u8; N]) = |at| a[at] | b[at];
        fn xor(a: [u8; N], b: [u8; N]) = |at| a[at] ^ b[at];
        fn without(a: [u8; N], b: [u8; N]) = |at| a[at] & !b[at];
        fn rotate_down(words: [u8; N]) = |at| words[(at + 8) % N];
    }

    fn store(self, vector: [u8; N], bytes: &mut [u8]) {
        bytes[..N].copy_from_slice(&vector);
    }

    fn shift_down(self, words: [u8; N], bits: u32) -> [u8; N] {
        each_word(words, |word| word >> bits)
    }

    fn shift_up(self, words: [u8; N], bits: u32) -> [u8; N] {
        each_word(words, |word| word << bits)
    }

    fn is_zero(self, vector: [u8; N]) -> bool {
        vector == [0; N]
    }
}

impl<const N: usize> Lanes for Model<N> {
    by_lane! {
        fn splat_four(bytes: u32) = |at| bytes.to_le_bytes()[at % 4];
        fn table(entries: &[u8; 16]) = |at| entries[at % 16];
        fn look_up(table: [u8; N], indices: [u8; N]) =
            |at| if indices[at] < 128 { table[usize::from(indices[at] % 16)] } else { 0 };
        fn min(a: [u8; N], b: [u8; N]) = |at| a[at].min(b[at]);
        fn max(a: [u8; N], b: [u8; N]) = |at| a[at].max(b[at]);
        fn saturating_add(a: [u8; N], b: [u8; N]) = |at| a[at].saturating_add(b[at]);
        fn where_equal(a: [u8; N], b: [u8; N], vector: [u8; N]) =
            |at| if a[at] == b[at] { vector[at] } else { 0 };
    }

    fn interleave(self, a: [u8; N], b: [u8; N]) -> [[u8; N]; 2] {
        [0, N / 2].map(|first| from_fn(|at| [&a, &b][at % 2][first + at / 2]))
    }

    fn zeros(self, vector: [u8; N]) -> u64 {
        (0..N).map(|at| u64::from(vector[at] == 0) << at).sum()
    }
}

/// Applies every operation to two vectors.
#[derive(Clone, Copy)]
struct EveryOperation([[u8; 64]; 2]);

impl Kernel for EveryOperation {
    /// The size of a vector, and the results.
    type Output = (usize, Vec<[u8; 64]>, [u64; 3]);

    fn scalar(self) -> Self::Output {
        self.vector(Model::<32>)
    }

    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) -> Self::Output {
        let Self([first, second]) = self;
        let (a, b, bits) = (lanes.load(&first), lanes.load(&second), u32::from(first[0] % 64));
        let table = lanes.table(second.first_chunk().unwrap());
        let [front, back] = lanes.interleave(a, b);
        let vectors = [
            lanes.splat(first[1]),
            lanes.splat_four(u32::from_le_bytes(*first.first_chunk().unwrap())),
            lanes.and(a, b),
            lanes.or(a, b),
            lanes.xor(a, b),
            lanes.without(a, b),
            lanes.shift_down(b, bits),
            lanes.shift_up(b, bits),
            lanes.rotate_down(a),
            lanes.look_up(table, a),
            lanes.min(a, b),
            lanes.max(a, b),
            lanes.saturating_add(a, b),
            lanes.where_equal(a, b, table),
            lanes.load_at(self.0.as_flattened(), bits as usize),
            front,
            back,
        ];
        let mut results = vec![[0; 64]; vectors.len()];
        for (vector, bytes) in vectors.into_iter().zip(&mut results) {
            lanes.store(vector, bytes);
        }
        let difference = lanes.xor(a, b);
        let tests =
            [lanes.zeros(difference), lanes.is_zero(difference).into(), lanes.is_zero(a).into()];
        (L::BYTES, results, tests)
    }
}

#[test]
fn every_instruction_set_does_what_the_model_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..500 {
        let first = from_fn(|_| rng.u8(..));
        let second =
            first.map(|byte| if rng.u8(..) < [2, 128][round % 2] { rng.u8(..) } else { byte });
        let operations = EveryOperation([first, second]);
        for simd in Simd::available() {
            let found = simd.run(operations);
            let expected =
                if found.0 == 32 { operations.scalar() } else { run(found.0, operations) };
            assert_eq!(found, expected, "{simd:?}");
        }
    }
}
