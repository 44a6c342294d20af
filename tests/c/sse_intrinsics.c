// Every intrinsic of MMX, SSE and SSE2 that computes, on random operands and on those at the limits of their types.
// Each line of the output is a checksum of one's results.
#include <emmintrin.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 150 };

typedef union {
    __m128 f; __m128d d; __m128i i; __m64 m; long long n; float s; double t;
    float floats[4]; double doubles[2]; uint64_t longs[2]; uint16_t shorts[8]; unsigned char bytes[16];
} Operand;

static Operand firsts[ROUNDS], seconds[ROUNDS];

static uint64_t draw(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state ^ state >> 29;
}

static double draw_number(void) {
    static const double limits[] = {0, -0.0, 0.5, -1.5, 2.5, 0x1p31, -0x1p31, 0x1p63, -0x1p63, 1e-40, INFINITY, NAN};
    return draw() % 2 ? limits[draw() % 12] : (int)draw() / (double)(1 + draw() % 100000);
}

static Operand draw_operand(int sort) {
    static const uint16_t limits[] = {0, 1, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0xff80, 0xffff};
    Operand made = {.longs = {draw(), draw()}};
    if (sort == 1) for (int i = 0; i < 4; i++) made.floats[i] = draw_number();
    if (sort == 2) for (int i = 0; i < 2; i++) made.doubles[i] = draw_number();
    if (sort == 3) for (int i = 0; i < 8; i++) made.shorts[i] = limits[draw() % 10];
    if (sort == 4) made.longs[0] = draw() % 70; // as the count of a shift
    return made;
}

// Which NaN an operation gives is up to the compiler, so all count as one.
static uint32_t mix(uint32_t sum, const char *name, const void *result, size_t size) {
    Operand value = {.longs = {0}};
    memcpy(&value, result, size);
    if (strstr(name, "_ps") || strstr(name, "_ss"))
        for (int i = 0; i < 4; i++) if (isnan(value.floats[i])) value.floats[i] = NAN;
    if (strstr(name, "_pd") || strstr(name, "_sd"))
        for (int i = 0; i < 2; i++) if (isnan(value.doubles[i])) value.doubles[i] = NAN;
    return ((sum * 31 + value.longs[0] % 4294967291u) * 31 + value.longs[1] % 4294967291u);
}

#define TRY(name, call) do { \
    uint32_t sum = 0; \
    for (int round = 0; round < ROUNDS; round++) { \
        Operand a = firsts[round], b = seconds[round]; \
        __typeof__(call) result = call; \
        sum = mix(sum, name, &result, sizeof result); \
    } \
    printf("%s %x\n", name, sum); \
} while (0)
#define UNARY(name, x) TRY(#name, _mm_##name(a.x))
#define BINARY(name, x, y) TRY(#name, _mm_##name(a.x, b.y))

static __m128i store_marked(Operand a, Operand b) {
    Operand target = {.longs = {0}};
    _mm_maskmoveu_si128(a.i, b.i, (char *)target.bytes);
    return target.i;
}

// Processors approximate these in their own ways.
static int is_near(float got, float exact) {
    return got == exact || isnan(got) && isnan(exact) || fabsf(got - exact) <= fabsf(exact) / 2700 || fabsf(exact) < 2e-38;
}

static float flushed(float x) { return fabsf(x) < 0x1p-126 ? copysignf(0, x) : x; }

int main(void) {
    for (int i = 0; i < ROUNDS; i++) firsts[i] = draw_operand(i % 4), seconds[i] = draw_operand(i % 5 ? i % 4 : 4);
    UNARY(sqrt_pd, d); UNARY(cvtpd_ps, d); UNARY(cvtpd_epi32, d); UNARY(cvtsd_si32, d); UNARY(cvttpd_epi32, d);
    UNARY(cvttsd_si32, d); UNARY(cvtpd_pi32, d); UNARY(cvttpd_pi32, d); UNARY(cvtsd_f64, d);
    UNARY(cvtsd_si64, d); UNARY(cvttsd_si64, d); UNARY(movemask_pd, d);
    BINARY(add_sd, d, d); BINARY(add_pd, d, d); BINARY(sub_sd, d, d); BINARY(sub_pd, d, d); BINARY(mul_sd, d, d);
    BINARY(mul_pd, d, d); BINARY(div_sd, d, d); BINARY(div_pd, d, d); BINARY(sqrt_sd, d, d); BINARY(min_sd, d, d);
    BINARY(min_pd, d, d); BINARY(max_sd, d, d); BINARY(max_pd, d, d); BINARY(and_pd, d, d); BINARY(andnot_pd, d, d);
    BINARY(or_pd, d, d); BINARY(xor_pd, d, d); BINARY(cmpeq_pd, d, d); BINARY(cmplt_pd, d, d); BINARY(cmple_pd, d, d);
    BINARY(cmpgt_pd, d, d); BINARY(cmpge_pd, d, d); BINARY(cmpord_pd, d, d); BINARY(cmpunord_pd, d, d);
    BINARY(cmpneq_pd, d, d); BINARY(cmpnlt_pd, d, d); BINARY(cmpnle_pd, d, d); BINARY(cmpngt_pd, d, d);
    BINARY(cmpnge_pd, d, d); BINARY(cmpeq_sd, d, d); BINARY(cmplt_sd, d, d); BINARY(cmple_sd, d, d);
    BINARY(cmpgt_sd, d, d); BINARY(cmpge_sd, d, d); BINARY(cmpord_sd, d, d); BINARY(cmpunord_sd, d, d);
    BINARY(cmpneq_sd, d, d); BINARY(cmpnlt_sd, d, d); BINARY(cmpnle_sd, d, d); BINARY(cmpngt_sd, d, d);
    BINARY(cmpnge_sd, d, d); BINARY(comieq_sd, d, d); BINARY(comilt_sd, d, d); BINARY(comile_sd, d, d);
    BINARY(comigt_sd, d, d); BINARY(comige_sd, d, d); BINARY(comineq_sd, d, d); BINARY(ucomieq_sd, d, d);
    BINARY(ucomilt_sd, d, d); BINARY(ucomile_sd, d, d); BINARY(ucomigt_sd, d, d); BINARY(ucomige_sd, d, d);
    BINARY(ucomineq_sd, d, d); BINARY(move_sd, d, d); BINARY(unpackhi_pd, d, d); BINARY(unpacklo_pd, d, d);
    BINARY(cvtss_sd, d, f);
    BINARY(cvtsi32_sd, d, n); BINARY(cvtsi64_sd, d, n);
    UNARY(sqrt_ss, f); UNARY(sqrt_ps, f); UNARY(cvtss_si32, f); UNARY(cvt_ss2si, f); UNARY(cvtss_si64, f);
    UNARY(cvtps_pi32, f); UNARY(cvt_ps2pi, f); UNARY(cvttss_si32, f); UNARY(cvtt_ss2si, f);
    UNARY(cvttss_si64, f); UNARY(cvttps_pi32, f); UNARY(cvtt_ps2pi, f); UNARY(cvtss_f32, f);
    UNARY(cvtps_pi16, f); UNARY(cvtps_pi8, f); UNARY(movemask_ps, f); UNARY(cvtps_pd, f); UNARY(cvtps_epi32, f);
    UNARY(cvttps_epi32, f);
    BINARY(cvtsd_ss, f, d);
    BINARY(add_ss, f, f); BINARY(add_ps, f, f); BINARY(sub_ss, f, f); BINARY(sub_ps, f, f); BINARY(mul_ss, f, f);
    BINARY(mul_ps, f, f); BINARY(div_ss, f, f); BINARY(div_ps, f, f); BINARY(min_ss, f, f); BINARY(min_ps, f, f);
    BINARY(max_ss, f, f); BINARY(max_ps, f, f); BINARY(and_ps, f, f); BINARY(andnot_ps, f, f); BINARY(or_ps, f, f);
    BINARY(xor_ps, f, f); BINARY(cmpeq_ss, f, f); BINARY(cmpeq_ps, f, f); BINARY(cmplt_ss, f, f);
    BINARY(cmplt_ps, f, f); BINARY(cmple_ss, f, f); BINARY(cmple_ps, f, f); BINARY(cmpgt_ss, f, f);
    BINARY(cmpgt_ps, f, f); BINARY(cmpge_ss, f, f); BINARY(cmpge_ps, f, f); BINARY(cmpneq_ss, f, f);
    BINARY(cmpneq_ps, f, f); BINARY(cmpnlt_ss, f, f); BINARY(cmpnlt_ps, f, f); BINARY(cmpnle_ss, f, f);
    BINARY(cmpnle_ps, f, f); BINARY(cmpngt_ss, f, f); BINARY(cmpngt_ps, f, f); BINARY(cmpnge_ss, f, f);
    BINARY(cmpnge_ps, f, f); BINARY(cmpord_ss, f, f); BINARY(cmpord_ps, f, f); BINARY(cmpunord_ss, f, f);
    BINARY(cmpunord_ps, f, f); BINARY(comieq_ss, f, f); BINARY(comilt_ss, f, f); BINARY(comile_ss, f, f);
    BINARY(comigt_ss, f, f); BINARY(comige_ss, f, f); BINARY(comineq_ss, f, f); BINARY(ucomieq_ss, f, f);
    BINARY(ucomilt_ss, f, f); BINARY(ucomile_ss, f, f); BINARY(ucomigt_ss, f, f); BINARY(ucomige_ss, f, f);
    BINARY(ucomineq_ss, f, f); BINARY(unpackhi_ps, f, f); BINARY(unpacklo_ps, f, f); BINARY(move_ss, f, f);
    BINARY(movehl_ps, f, f); BINARY(movelh_ps, f, f);
    BINARY(cvtpi32_ps, f, m); BINARY(cvt_pi2ps, f, m);
    BINARY(cvtsi32_ss, f, n); BINARY(cvt_si2ss, f, n); BINARY(cvtsi64_ss, f, n);
    UNARY(cvtepi32_pd, i); UNARY(cvtepi32_ps, i); UNARY(cvtsi128_si32, i); UNARY(cvtsi128_si64, i);
    UNARY(movemask_epi8, i); UNARY(movepi64_pi64, i); UNARY(move_epi64, i);
    BINARY(add_epi8, i, i); BINARY(add_epi16, i, i); BINARY(add_epi32, i, i); BINARY(add_epi64, i, i);
    BINARY(adds_epi8, i, i); BINARY(adds_epi16, i, i); BINARY(adds_epu8, i, i); BINARY(adds_epu16, i, i);
    BINARY(avg_epu8, i, i); BINARY(avg_epu16, i, i); BINARY(madd_epi16, i, i); BINARY(max_epi16, i, i);
    BINARY(max_epu8, i, i); BINARY(min_epi16, i, i); BINARY(min_epu8, i, i); BINARY(mulhi_epi16, i, i);
    BINARY(mulhi_epu16, i, i); BINARY(mullo_epi16, i, i); BINARY(mul_epu32, i, i); BINARY(sad_epu8, i, i);
    BINARY(sub_epi8, i, i); BINARY(sub_epi16, i, i); BINARY(sub_epi32, i, i); BINARY(sub_epi64, i, i);
    BINARY(subs_epi8, i, i); BINARY(subs_epi16, i, i); BINARY(subs_epu8, i, i); BINARY(subs_epu16, i, i);
    BINARY(and_si128, i, i); BINARY(andnot_si128, i, i); BINARY(or_si128, i, i); BINARY(xor_si128, i, i);
    BINARY(sll_epi16, i, i); BINARY(sll_epi32, i, i); BINARY(sll_epi64, i, i); BINARY(sra_epi16, i, i);
    BINARY(sra_epi32, i, i); BINARY(srl_epi16, i, i); BINARY(srl_epi32, i, i); BINARY(srl_epi64, i, i);
    BINARY(cmpeq_epi8, i, i); BINARY(cmpeq_epi16, i, i); BINARY(cmpeq_epi32, i, i); BINARY(cmpgt_epi8, i, i);
    BINARY(cmpgt_epi16, i, i); BINARY(cmpgt_epi32, i, i); BINARY(cmplt_epi8, i, i); BINARY(cmplt_epi16, i, i);
    BINARY(cmplt_epi32, i, i); BINARY(packs_epi16, i, i); BINARY(packs_epi32, i, i); BINARY(packus_epi16, i, i);
    BINARY(unpackhi_epi8, i, i); BINARY(unpackhi_epi16, i, i); BINARY(unpackhi_epi32, i, i);
    BINARY(unpackhi_epi64, i, i); BINARY(unpacklo_epi8, i, i); BINARY(unpacklo_epi16, i, i);
    BINARY(unpacklo_epi32, i, i); BINARY(unpacklo_epi64, i, i);
    BINARY(slli_epi16, i, n); BINARY(slli_epi32, i, n); BINARY(slli_epi64, i, n); BINARY(srai_epi16, i, n);
    BINARY(srai_epi32, i, n); BINARY(srli_epi16, i, n); BINARY(srli_epi32, i, n); BINARY(srli_epi64, i, n);
    UNARY(movemask_pi8, m); UNARY(cvtpi16_ps, m); UNARY(cvtpu16_ps, m); UNARY(cvtpi8_ps, m); UNARY(cvtpu8_ps, m);
    UNARY(cvtpi32_pd, m); UNARY(movpi64_epi64, m); UNARY(cvtsi64_si32, m); UNARY(cvtm64_si64, m);
    BINARY(max_pi16, m, m); BINARY(max_pu8, m, m); BINARY(min_pi16, m, m); BINARY(min_pu8, m, m);
    BINARY(mulhi_pu16, m, m); BINARY(avg_pu8, m, m); BINARY(avg_pu16, m, m); BINARY(sad_pu8, m, m);
    BINARY(cvtpi32x2_ps, m, m); BINARY(add_si64, m, m); BINARY(mul_su32, m, m); BINARY(sub_si64, m, m);
    BINARY(packs_pi16, m, m); BINARY(packs_pi32, m, m); BINARY(packs_pu16, m, m); BINARY(unpackhi_pi8, m, m);
    BINARY(unpackhi_pi16, m, m); BINARY(unpackhi_pi32, m, m); BINARY(unpacklo_pi8, m, m);
    BINARY(unpacklo_pi16, m, m); BINARY(unpacklo_pi32, m, m); BINARY(add_pi8, m, m); BINARY(add_pi16, m, m);
    BINARY(add_pi32, m, m); BINARY(adds_pi8, m, m); BINARY(adds_pi16, m, m); BINARY(adds_pu8, m, m);
    BINARY(adds_pu16, m, m); BINARY(sub_pi8, m, m); BINARY(sub_pi16, m, m); BINARY(sub_pi32, m, m);
    BINARY(subs_pi8, m, m); BINARY(subs_pi16, m, m); BINARY(subs_pu8, m, m); BINARY(subs_pu16, m, m);
    BINARY(madd_pi16, m, m); BINARY(mulhi_pi16, m, m); BINARY(mullo_pi16, m, m); BINARY(sll_pi16, m, m);
    BINARY(sll_pi32, m, m); BINARY(sll_si64, m, m); BINARY(sra_pi16, m, m); BINARY(sra_pi32, m, m);
    BINARY(srl_pi16, m, m); BINARY(srl_pi32, m, m); BINARY(srl_si64, m, m); BINARY(and_si64, m, m);
    BINARY(andnot_si64, m, m); BINARY(or_si64, m, m); BINARY(xor_si64, m, m); BINARY(cmpeq_pi8, m, m);
    BINARY(cmpeq_pi16, m, m); BINARY(cmpeq_pi32, m, m); BINARY(cmpgt_pi8, m, m); BINARY(cmpgt_pi16, m, m);
    BINARY(cmpgt_pi32, m, m);
    BINARY(slli_pi16, m, n); BINARY(slli_pi32, m, n); BINARY(slli_si64, m, n); BINARY(srai_pi16, m, n);
    BINARY(srai_pi32, m, n); BINARY(srli_pi16, m, n); BINARY(srli_pi32, m, n); BINARY(srli_si64, m, n);
    UNARY(cvtsi32_si128, n); UNARY(cvtsi64_si128, n); UNARY(cvtsi32_si64, n); UNARY(cvtsi64_m64, n);
    TRY("maskmoveu", store_marked(a, b));
    TRY("shuffle_ps", _mm_shuffle_ps(a.f, b.f, 0x1b));
    TRY("shufflehi", _mm_shufflehi_epi16(a.i, 0x93));
    TRY("slli_si128", _mm_slli_si128(a.i, 5));
    TRY("extract", _mm_extract_epi16(a.i, 6));
    TRY("insert", _mm_insert_epi16(a.i, b.n, 3));
    TRY("rcp", is_near(_mm_rcp_ps(a.f)[2], 1 / flushed(a.floats[2])) + is_near(_mm_rcp_ss(a.f)[0], 1 / flushed(a.s)));
    TRY("rsqrt", is_near(_mm_rsqrt_ps(a.f)[1], 1 / sqrtf(flushed(a.floats[1]))));
    _mm_setcsr(_mm_getcsr());
    printf("%x\n", _mm_getcsr() & 0xffc0);
}
