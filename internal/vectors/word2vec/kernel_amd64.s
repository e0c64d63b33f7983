//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// kernel.go says what each routine computes. Each is a macro, which takes its registers
// and their length in bytes. Throughout, DX is the matrix, CX the length of a row
// in bytes and BX the batch. No slice may be empty.

DATA constants<>+0(SB)/4, $0.5
DATA constants<>+4(SB)/4, $4.9
DATA constants<>+8(SB)/4, $-4.9
DATA constants<>+12(SB)/4, $378.0
DATA constants<>+16(SB)/4, $17325.0
DATA constants<>+20(SB)/4, $135135.0
DATA constants<>+24(SB)/4, $28.0
DATA constants<>+28(SB)/4, $3150.0
DATA constants<>+32(SB)/4, $62370.0
DATA constants<>+36(SB)/4, $1.0
GLOBL constants<>(SB), RODATA|NOPTR, $40

#define CONSTANT(i, to) VBROADCASTSS constants<>+(4*i)(SB), to

#define MATRIX \
	MOVQ m_values_base+0(FP), DX; \
	MOVQ m_width+24(FP), CX;      \
	MOVQ batch+32(FP), BX;        \
	SHLQ $2, CX

#define ROW(place, to) \
	MOVQ place, to;     \
	LEAQ (DX)(to*4), to

// MERGE leaves in a the sums of a and of b, interleaved and half as many of each.
#define MERGE(low, high, a, b, spare) \
	high   b, a, spare; \
	low    b, a, a;     \
	VADDPS spare, a, a

#define FOUR_ROWS(at, from, a, b, c, d) \
	ROW((at+0)(from), a);  \
	ROW((at+8)(from), b);  \
	ROW((at+16)(from), c); \
	ROW((at+24)(from), d)

#define OWN(how, hidden, row, sum, x) \
	VMOVUPS (hidden)(AX*1), x;  \
	how     (row)(AX*1), x, sum

// WORDS multiplies one register of each hidden row by that of its word.
#define WORDS(how, a, b, c, d, e, f, g, h, x, y, z) \
	OWN(how, R8, R12, a, x);  \
	OWN(how, R9, R13, b, x);  \
	OWN(how, R10, R14, c, x); \
	OWN(how, R11, R15, d, x)

#define SHARED(how, hidden, first, second, x, y, z) \
	VMOVUPS (hidden)(AX*1), z; \
	how     z, x, first;       \
	how     z, y, second

// NOISE multiplies it by that of two noise rows.
#define NOISE(how, a, b, c, d, e, f, g, h, x, y, z) \
	VMOVUPS (R12)(AX*1), x;          \
	VMOVUPS (R13)(AX*1), y;          \
	SHARED(how, R8, a, e, x, y, z);  \
	SHARED(how, R9, b, f, x, y, z);  \
	SHARED(how, R10, c, g, x, y, z); \
	SHARED(how, R11, d, h, x, y, z)

#define ALONG(multiply, loop, more, a, b, c, d, e, f, g, h, x, y, z, bytes) \
	XORQ AX, AX;                                       \
	multiply(VMULPS, a, b, c, d, e, f, g, h, x, y, z); \
	JMP  more;                                         \
loop: \
	multiply(VFMADD231PS, a, b, c, d, e, f, g, h, x, y, z); \
more: \
	ADDQ  $bytes, AX;                                       \
	CMPQ  AX, CX;                                           \
	JB    loop

// PARTS leaves the parts of four products in every 128 bits of a.
#define PARTS(a, b, c, d, x) \
	MERGE(VUNPCKLPS, VUNPCKHPS, a, b, x); \
	MERGE(VUNPCKLPS, VUNPCKHPS, c, d, x); \
	MERGE(VUNPCKLPD, VUNPCKHPD, a, c, x)

// SCORE writes the products to DI.
#define SCORE(a, b, c, d, e, f, g, h, x, y, z, bytes) \
	MATRIX;                                                                   \
	FOUR_ROWS(batch_hidden, BX, R8, R9, R10, R11);                            \
	MOVQ         batch_gains(BX), DI;                                         \
	XORQ         SI, SI;                                                      \
word: \
	IMUL3Q       $32, SI, AX;                                                 \
	ADDQ         batch_targets(BX), AX;                                       \
	FOUR_ROWS(0, AX, R12, R13, R14, R15);                                     \
	ALONG(WORDS, wordLoop, wordMore, a, b, c, d, e, f, g, h, x, y, z, bytes); \
	PARTS(a, b, c, d, x);                                                     \
	VEXTRACTF128 $1, Y0, X1;                                                  \
	VADDPS       X1, X0, X0;                                                  \
	VMOVUPS      X0, (DI);                                                    \
	ADDQ         $16, DI;                                                     \
	INCQ         SI;                                                          \
	CMPQ         SI, (batch_targets+8)(BX);                                   \
	JB           word;                                                        \
	XORQ         SI, SI;                                                      \
	MOVQ         batch_noise(BX), R14;                                        \
pair: \
	ROW((R14)(SI*8), R12);                                                    \
	ROW(8(R14)(SI*8), R13);                                                   \
	ALONG(NOISE, pairLoop, pairMore, a, b, c, d, e, f, g, h, x, y, z, bytes); \
	PARTS(a, b, c, d, x);                                                     \
	PARTS(e, f, g, h, x);                                                     \
	VPERM2F128   $0x21, Y4, Y0, Y1;                                           \
	VBLENDPS     $0xf0, Y4, Y0, Y0;                                           \
	VADDPS       Y1, Y0, Y0;                                                  \
	VMOVUPS      Y0, (DI);                                                    \
	ADDQ         $32, DI;                                                     \
	ADDQ         $2, SI;                                                      \
	CMPQ         SI, (batch_noise+8)(BX);                                     \
	JB           pair;                                                        \
	GAINS

// GAINS replaces each product before DI by rate/2 * (weight - |weight|*tanh(product/2)).
#define GAINS \
	CONSTANT(0, Y6);                    \
	CONSTANT(1, Y7);                    \
	CONSTANT(2, Y8);                    \
	CONSTANT(3, Y9);                    \
	CONSTANT(4, Y10);                   \
	CONSTANT(5, Y11);                   \
	CONSTANT(6, Y12);                   \
	CONSTANT(7, Y13);                   \
	CONSTANT(8, Y14);                   \
	VBROADCASTSS rate+40(FP), Y5;       \
	VMULPS       Y6, Y5, Y5;            \
	VXORPS       Y4, Y4, Y4;            \
	MOVQ         batch_gains(BX), AX;   \
	MOVQ         batch_weights(BX), SI; \
gains: \
	VMULPS       (AX), Y6, Y0;          \
	VMINPS       Y7, Y0, Y0;            \
	VMAXPS       Y8, Y0, Y0;            \
	VMULPS       Y0, Y0, Y1;            \
	VADDPS       Y1, Y9, Y2;            \
	VFMADD213PS  Y10, Y1, Y2;           \
	VFMADD213PS  Y11, Y1, Y2;           \
	VMULPS       Y2, Y0, Y0;            \
	VMOVAPS      Y12, Y3;               \
	VFMADD213PS  Y13, Y1, Y3;           \
	VFMADD213PS  Y14, Y1, Y3;           \
	VFMADD213PS  Y11, Y1, Y3;           \
	VDIVPS       Y3, Y0, Y0;            \
	VMULPS       (SI), Y5, Y2;          \
	VSUBPS       Y2, Y4, Y1;            \
	VMAXPS       Y2, Y1, Y1;            \
	VFNMADD213PS Y2, Y1, Y0;            \
	VMOVUPS      Y0, (AX);              \
	ADDQ         $32, AX;               \
	ADDQ         $32, SI;               \
	CMPQ         AX, DI;                \
	JB           gains;                 \
	VZEROUPPER;                         \
	RET

#define BEGIN(k, hidden, sum) \
	MOVQ       (batch_hidden+8*k)(BX), AX; \
	VMOVUPS    (DX)(AX*4), hidden;         \
	MOVQ       (batch_next+8*k)(BX), AX;   \
	PREFETCHT1 (R12)(AX*4);                \
	VSUBPS     hidden, hidden, sum

#define EXCHANGE(k, hidden, sum, old, new, gain) \
	VBROADCASTSS (4*k)(DI), gain;  \
	VFMADD231PS  gain, old, sum;   \
	VFMADD231PS  gain, hidden, new

#define EXCHANGE_OWN(k, hidden, sum, x, gain) \
	MOVQ    (8*k)(SI), AX;                \
	VMOVUPS (DX)(AX*4), x;                \
	EXCHANGE(k, hidden, sum, x, x, gain); \
	VMOVUPS x, (DX)(AX*4)

#define END(k, sum) \
	MOVQ    (batch_gradient+8*k)(BX), AX; \
	VADDPS  (DX)(AX*4), sum, sum;         \
	VMOVUPS sum, (DX)(AX*4)

// UPDATE goes over all the rows for one register of each, and moves DX along them. R12 moves twice as fast,
// to fetch two rows. The words end at R8, and the noise at R9.
#define UPDATE(a, b, c, d, e, f, g, h, x, y, z, bytes) \
	MATRIX;                                    \
	MOVQ       DX, R12;                        \
	IMUL3Q     $32, (batch_targets+8)(BX), R8; \
	ADDQ       batch_targets(BX), R8;          \
	IMUL3Q     $8, (batch_noise+8)(BX), R9;    \
	ADDQ       batch_noise(BX), R9;            \
strip: \
	BEGIN(0, a, e);                            \
	BEGIN(1, b, f);                            \
	BEGIN(2, c, g);                            \
	BEGIN(3, d, h);                            \
	MOVQ       batch_gains(BX), DI;            \
	MOVQ       batch_targets(BX), SI;          \
word: \
	EXCHANGE_OWN(0, a, e, x, z);               \
	EXCHANGE_OWN(1, b, f, x, z);               \
	EXCHANGE_OWN(2, c, g, x, z);               \
	EXCHANGE_OWN(3, d, h, x, z);               \
	ADDQ       $16, DI;                        \
	ADDQ       $32, SI;                        \
	CMPQ       SI, R8;                         \
	JB         word;                           \
	MOVQ       batch_noise(BX), SI;            \
noise: \
	MOVQ       (8*const_lookAhead)(SI), AX;    \
	PREFETCHT1 (DX)(AX*4);                     \
	MOVQ       (SI), AX;                       \
	VMOVUPS    (DX)(AX*4), x;                  \
	VMOVAPS    x, y;                           \
	EXCHANGE(0, a, e, x, y, z);                \
	EXCHANGE(1, b, f, x, y, z);                \
	EXCHANGE(2, c, g, x, y, z);                \
	EXCHANGE(3, d, h, x, y, z);                \
	VMOVUPS    y, (DX)(AX*4);                  \
	ADDQ       $16, DI;                        \
	ADDQ       $8, SI;                         \
	CMPQ       SI, R9;                         \
	JB         noise;                          \
	END(0, e);                                 \
	END(1, f);                                 \
	END(2, g);                                 \
	END(3, h);                                 \
	ADDQ       $bytes, DX;                     \
	ADDQ       $(2*bytes), R12;                \
	SUBQ       $bytes, CX;                     \
	JNZ        strip;                          \
	VZEROUPPER;                                \
	RET

// Gathering and scattering hold a strip of the one row, at DI, in registers while they go over the
// others. The widest strip holds 100 dimensions.
#define ONE256(do) do(0, Y0, Y14)
#define FOUR256(do) ONE256(do); do(32, Y1, Y14); do(64, Y2, Y14); do(96, Y3, Y14)
#define WIDE256(do) \
	FOUR256(do); do(128, Y4, Y14); do(160, Y5, Y14); do(192, Y6, Y14); do(224, Y7, Y14); do(256, Y8, Y14); \
	do(288, Y9, Y14); do(320, Y10, Y14); do(352, Y11, Y14); do(384, Y12, Y14)

// STRIPS counts R8 down from the window's last token, R12, to its second; the first is R10. Up to the
// window's own token, R11, it takes the one before.
#define STRIPS(size, bytes, before, each, after, strip, row, done) \
strip: \
	CMPQ    CX, $bytes;  \
	JB      done;        \
	size(before);        \
	MOVQ    R12, R8;     \
row: \
	LEAQ    -1(R8), AX;  \
	CMPQ    AX, R11;     \
	CMOVQCC R8, AX;      \
	ROW((R9)(AX*8), SI); \
	size(each);          \
	DECQ    R8;          \
	CMPQ    R8, R10;     \
	JA      row;         \
	size(after);         \
	ADDQ    $bytes, DX;  \
	ADDQ    $bytes, DI;  \
	SUBQ    $bytes, CX;  \
	JMP     strip;       \
done: \
	NOP

// WINDOWS takes each window, R13, and the batch's row for it among those at an offset.
#define WINDOWS(offset, start, before, each, after, wide, four, one, widest, bytes) \
	XORQ    R13, R13;                                                           \
window: \
	MATRIX;                                                                     \
	MOVQ    batch_tokens(BX), R9;                                               \
	ROW(offset(BX)(R13*8), DI);                                                 \
	IMUL3Q  $window__size, R13, AX;                                             \
	MOVL    (batch_windows+window_from)(BX)(AX*1), R10;                         \
	MOVL    (batch_windows+window_at)(BX)(AX*1), R11;                           \
	MOVL    (batch_windows+window_to)(BX)(AX*1), R12;                           \
	DECQ    R12;                                                                \
	start;                                                                      \
	STRIPS(wide, widest, before, each, after, wideStrip, wideRow, wideDone);    \
	STRIPS(four, (4*bytes), before, each, after, fourStrip, fourRow, fourDone); \
	STRIPS(one, bytes, before, each, after, oneStrip, oneRow, oneDone);         \
	INCQ    R13;                                                                \
	CMPQ    R13, $const_together;                                               \
	JB      window;                                                             \
	VZEROUPPER;                                                                 \
	RET

#define ZERO(at, sum, share) VSUBPS share, share, sum
#define SUM(at, sum, share) VFMADD231PS at(SI), share, sum
#define STORE(at, sum, share) VMOVUPS sum, at(DI)

#define LOAD(at, gradient, spare) VMOVUPS at(DI), gradient
#define ADD(at, gradient, spare) VADDPS at(SI), gradient, spare; VMOVUPS spare, at(SI)
#define CLEAR(at, gradient, spare) VXORPS X14, X14, X14; VMOVUPS spare, at(DI)

#define SHARE(share) \
	MOVQ         R12, AX;      \
	SUBQ         R10, AX;      \
	CONSTANT(9, X14);          \
	VCVTSI2SSQ   AX, X14, X0;  \
	VDIVSS       X0, X14, X14; \
	VBROADCASTSS X14, share

TEXT ·score256(SB), NOSPLIT, $0-44
	SCORE(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, 32)

TEXT ·update256(SB), NOSPLIT, $0-40
	UPDATE(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, 32)

TEXT ·gather256(SB), NOSPLIT, $0-40
	WINDOWS(batch_hidden, SHARE(Y14), ZERO, SUM, STORE, WIDE256, FOUR256, ONE256, 416, 32)

TEXT ·scatter256(SB), NOSPLIT, $0-40
	WINDOWS(batch_gradient, NOP, LOAD, ADD, CLEAR, WIDE256, FOUR256, ONE256, 416, 32)
