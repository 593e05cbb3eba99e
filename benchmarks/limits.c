/* The fastest that one core does the arithmetic which no tuning can remove, in nanoseconds. */
#include <immintrin.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { ROUNDS = 20000000 };
typedef uint32_t words __attribute__((vector_size(32)));

static double now(void) { return 1e9 * clock() / CLOCKS_PER_SEC; }

/* Of 16-bit numbers, into 32-bit sums, with everything in registers. */
static double multiply_add(void) {
    __m256i sums[8] = {0}, unit = _mm256_set1_epi16(3);
    double began = now();
    for (int round = 0; round < ROUNDS; round++) {
#pragma GCC unroll 8
        for (int k = 0; k < 8; k++) {
            __asm__ volatile("" : "+x"(unit), "+x"(sums[k]));
            sums[k] = _mm256_add_epi32(sums[k], _mm256_madd_epi16(unit, unit));
        }
    }
    return (now() - began) / ROUNDS / (8 * 16);
}

/* The 13 rounds of Threefry-2x32, without its keys. */
static double random_pair(void) {
    static const int by[13] = {13, 15, 26, 6, 17, 29, 16, 24, 13, 15, 26, 6, 17};
    words a[4] = {{1}, {2}, {3}, {4}}, b[4] = {0};
    double began = now();
    for (int round = 0; round < ROUNDS / 10; round++) {
#pragma GCC unroll 52
        for (int step = 0; step < 52; step++) {
            int k = step % 4, bits = by[step / 4];
            a[k] += b[k];
            b[k] = (b[k] << bits | b[k] >> (32 - bits)) ^ a[k];
            __asm__ volatile("" : "+x"(a[k]), "+x"(b[k]));
        }
    }
    return (now() - began) / (ROUNDS / 10) / (4 * 8);
}

int main(void) {
    printf("{\"multiply_add\": %g, \"random_pair\": %g}\n", multiply_add(), random_pair());
}
