//! Instructions of AVX-512 that the compiler does not always find for itself.

use std::arch::x86_64::{
    __m256i, __m512i, _mm256_multishift_epi64_epi8, _mm256_ternarylogic_epi32,
    _mm512_castsi512_si256, _mm512_multishift_epi64_epi8, _mm512_permutexvar_epi8,
    _mm512_ternarylogic_epi32, _mm512_zextsi256_si512,
};

use fearless_simd::kernel;

kernel!(
    #[inline(always)]
    pub(super) fn ternary_256<const TABLE: i32>(
        _cpu: Avx512,
        a: __m256i,
        b: __m256i,
        c: __m256i,
    ) -> __m256i {
        _mm256_ternarylogic_epi32::<TABLE>(a, b, c)
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn ternary_512<const TABLE: i32>(
        _cpu: Avx512,
        a: __m512i,
        b: __m512i,
        c: __m512i,
    ) -> __m512i {
        _mm512_ternarylogic_epi32::<TABLE>(a, b, c)
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn look_up_256(
        _cpu: Avx512,
        table: __m512i,
        entries: __m256i,
        places: __m256i,
    ) -> __m256i {
        let bytes = _mm512_permutexvar_epi8(_mm512_zextsi256_si512(entries), table);
        _mm256_multishift_epi64_epi8(places, _mm512_castsi512_si256(bytes))
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn look_up_512(
        _cpu: Avx512,
        table: __m512i,
        entries: __m512i,
        places: __m512i,
    ) -> __m512i {
        _mm512_multishift_epi64_epi8(places, _mm512_permutexvar_epi8(entries, table))
    }
);
