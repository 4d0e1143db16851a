//! Some rows of a strip in one register: a plain word, or a vector of two, four or eight.

use std::ops::{BitAnd, BitOr, BitXor};

/// SSE2 on x86-64, NEON on AArch64, and plain words where there are no vectors.
pub(super) use wide::u64x2 as TwoRows;

pub(super) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const ROWS: usize;
    /// The same rows in memory.
    type Words;

    fn groups(words: &[u64]) -> &[Self::Words];
    fn groups_mut(words: &mut [u64]) -> &mut [Self::Words];
    fn load(words: &Self::Words) -> Self;
    fn store(self, words: &mut Self::Words);
    /// The same word in every row.
    fn repeat(word: u64) -> Self;
    /// The columns that are set in any row.
    fn columns(self) -> u64;

    /// Each cell's neighbour to the west, given the strip on that side; and so on.
    fn west(self, beyond: Self) -> Self;
    fn east(self, beyond: Self) -> Self;
    fn north(self, beyond: Self) -> Self;
    fn south(self, beyond: Self) -> Self;

    /// The ones and the twos of a sum of three bits.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        (a ^ b ^ c, a & b | (a ^ b) & c)
    }
}

/// A function that is not inlined is compiled without the vector instructions of its caller.
macro_rules! inlined {
    ($($function:item)*) => { $(#[inline(always)] $function)* };
}

/// The parts of a vector's [`Lanes`] that follow from its number of rows.
macro_rules! in_groups_of {
    ($rows:literal) => {
        const ROWS: usize = $rows;
        type Words = [u64; $rows];

        inlined! {
            fn groups(words: &[u64]) -> &[Self::Words] { words.as_chunks().0 }
            fn groups_mut(words: &mut [u64]) -> &mut [Self::Words] { words.as_chunks_mut().0 }
            fn repeat(word: u64) -> Self { Self::load(&[word; $rows]) }
            fn columns(self) -> u64 {
                let mut words = [0; $rows];
                self.store(&mut words);
                words.into_iter().fold(0, u64::bitor)
            }
        }
    };
}

impl Lanes for u64 {
    in_groups_of!(1);

    inlined! {
        fn load(words: &Self::Words) -> Self { words[0] }
        fn store(self, words: &mut Self::Words) { *words = [self] }
        fn west(self, beyond: Self) -> Self { self << 1 | beyond >> 63 }
        fn east(self, beyond: Self) -> Self { self >> 1 | beyond << 63 }
        fn north(self, beyond: Self) -> Self { beyond }
        fn south(self, beyond: Self) -> Self { beyond }
    }
}

impl Lanes for TwoRows {
    in_groups_of!(2);

    inlined! {
        fn load(words: &Self::Words) -> Self { Self::from_array(*words) }
        fn store(self, words: &mut Self::Words) { *words = self.to_array() }
        fn west(self, beyond: Self) -> Self { self << 1 | beyond >> 63 }
        fn east(self, beyond: Self) -> Self { self >> 1 | beyond << 63 }
        fn north(self, beyond: Self) -> Self { Self::from_array([beyond.to_array()[1], self.to_array()[0]]) }
        fn south(self, beyond: Self) -> Self { beyond.north(self) }
    }
}

/// SAFETY, of every block here: `rule.rs` names each type only in functions that need its
/// instructions, and a vector and an array of its size are the same plain bits.
#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::*;

    macro_rules! vector {
        ($name:ident($bits:ty): $($operator:ident $method:ident $instruction:ident),*) => {
            #[derive(Clone, Copy)]
            pub(in super::super) struct $name($bits);

            $(impl $operator for $name {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    Self(unsafe { $instruction(self.0, other.0) })
                }
            })*
        };
    }

    vector!(FourRows(__m256i):
        BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);
    vector!(EightRows(__m512i):
        BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

    /// AVX2.
    impl Lanes for FourRows {
        in_groups_of!(4);

        inlined! {
            fn load(words: &Self::Words) -> Self { Self(unsafe { transmute::<[u64; 4], __m256i>(*words) }) }
            fn store(self, words: &mut Self::Words) {
                *words = unsafe { transmute::<__m256i, [u64; 4]>(self.0) }
            }
            fn west(self, Self(beyond): Self) -> Self {
                unsafe { Self(_mm256_slli_epi64::<1>(self.0)) | Self(_mm256_srli_epi64::<63>(beyond)) }
            }
            fn east(self, Self(beyond): Self) -> Self {
                unsafe { Self(_mm256_srli_epi64::<1>(self.0)) | Self(_mm256_slli_epi64::<63>(beyond)) }
            }
            fn north(self, Self(beyond): Self) -> Self {
                let between = unsafe { _mm256_permute2x128_si256::<0x21>(beyond, self.0) };
                Self(unsafe { _mm256_alignr_epi8::<8>(self.0, between) })
            }
            fn south(self, Self(beyond): Self) -> Self {
                let between = unsafe { _mm256_permute2x128_si256::<0x21>(self.0, beyond) };
                Self(unsafe { _mm256_alignr_epi8::<8>(between, self.0) })
            }
        }
    }

    /// AVX-512.
    impl Lanes for EightRows {
        in_groups_of!(8);

        inlined! {
            fn load(words: &Self::Words) -> Self { Self(unsafe { transmute::<[u64; 8], __m512i>(*words) }) }
            fn store(self, words: &mut Self::Words) {
                *words = unsafe { transmute::<__m512i, [u64; 8]>(self.0) }
            }
            fn west(self, Self(beyond): Self) -> Self {
                unsafe { Self(_mm512_slli_epi64::<1>(self.0)) | Self(_mm512_srli_epi64::<63>(beyond)) }
            }
            fn east(self, Self(beyond): Self) -> Self {
                unsafe { Self(_mm512_srli_epi64::<1>(self.0)) | Self(_mm512_slli_epi64::<63>(beyond)) }
            }
            fn north(self, Self(beyond): Self) -> Self {
                Self(unsafe { _mm512_alignr_epi64::<7>(self.0, beyond) })
            }
            fn south(self, Self(beyond): Self) -> Self {
                Self(unsafe { _mm512_alignr_epi64::<1>(beyond, self.0) })
            }
            fn add(Self(a): Self, Self(b): Self, Self(c): Self) -> (Self, Self) {
                // The truth tables of "an odd number" and of "two or more".
                let ones = unsafe { _mm512_ternarylogic_epi64::<0b1001_0110>(a, b, c) };
                (Self(ones), Self(unsafe { _mm512_ternarylogic_epi64::<0b1110_1000>(a, b, c) }))
            }
        }
    }
}
