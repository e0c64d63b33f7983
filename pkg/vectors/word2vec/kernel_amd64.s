//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// kernel.go says what each routine computes. Each is a macro, which takes the registers of
// either size and their length in bytes. Throughout, DX is the matrix, CX the length of a row
// in bytes and AX the place in a row. No slice may be empty.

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
	SHLQ $2, CX

#define ROW(number, to) \
	MOVL  number, to; \
	IMULQ CX, to;     \
	ADDQ  DX, to

// STEP points SI at the hidden row of the step at BX, and R8 to R15 at its other rows.
#define STEP \
	ROW(step_hidden(BX), SI); \
	ROW(0(BX), R8);           \
	ROW(4(BX), R9);           \
	ROW(8(BX), R10);          \
	ROW(12(BX), R11);         \
	ROW(16(BX), R12);         \
	ROW(20(BX), R13);         \
	ROW(24(BX), R14);         \
	ROW(28(BX), R15);         \
	XORQ AX, AX

#define NEXT(bytes, loop) \
	ADDQ $bytes, AX; \
	CMPQ AX, CX;     \
	JB   loop

#define NEXT_STEP(loop) \
	ADDQ $step__size, BX;  \
	DECQ steps_len+40(FP); \
	JNZ  loop;             \
	VZEROUPPER;            \
	RET

#define PREFETCH \
	ROW(step_nextNoise(BX), R8); \
	ROW(step_nextWord(BX), R9);  \
	XORQ       AX, AX;           \
line:                            \
	PREFETCHT0 (R8)(AX*1);       \
	PREFETCHT0 (R9)(AX*2);       \
	PREFETCHT0 64(R9)(AX*2);     \
	NEXT(64, line)

// MERGE leaves in a the sums of a and of b, interleaved and half as many of each.
#define MERGE(low, high, a, b, spare) \
	high   b, a, spare; \
	low    b, a, a;     \
	VADDPS spare, a, a

// DOTS leaves the parts of four dot products in every 128 bits of a, and of the other four in e.
#define DOTS(a, b, c, d, e, f, g, h, x, bytes) \
	STEP;                                 \
	VMOVUPS     (SI), x;                  \
	VMULPS      (R8), x, a;               \
	VMULPS      (R9), x, b;               \
	VMULPS      (R10), x, c;              \
	VMULPS      (R11), x, d;              \
	VMULPS      (R12), x, e;              \
	VMULPS      (R13), x, f;              \
	VMULPS      (R14), x, g;              \
	VMULPS      (R15), x, h;              \
	JMP         more;                     \
dots:                                     \
	VMOVUPS     (SI)(AX*1), x;            \
	VFMADD231PS (R8)(AX*1), x, a;         \
	VFMADD231PS (R9)(AX*1), x, b;         \
	VFMADD231PS (R10)(AX*1), x, c;        \
	VFMADD231PS (R11)(AX*1), x, d;        \
	VFMADD231PS (R12)(AX*1), x, e;        \
	VFMADD231PS (R13)(AX*1), x, f;        \
	VFMADD231PS (R14)(AX*1), x, g;        \
	VFMADD231PS (R15)(AX*1), x, h;        \
more:                                     \
	NEXT(bytes, dots);                    \
	MERGE(VUNPCKLPS, VUNPCKHPS, a, b, x); \
	MERGE(VUNPCKLPS, VUNPCKHPS, c, d, x); \
	MERGE(VUNPCKLPS, VUNPCKHPS, e, f, x); \
	MERGE(VUNPCKLPS, VUNPCKHPS, g, h, x); \
	MERGE(VUNPCKLPD, VUNPCKHPD, a, c, x); \
	MERGE(VUNPCKLPD, VUNPCKHPD, e, g, x)

// GAINS adds up those parts from Y0 and Y4, and stores rate/2 * (weight - |weight|*tanh(product/2)).
#define GAINS \
	VPERM2F128   $0x21, Y4, Y0, Y1;        \
	VBLENDPS     $0xf0, Y4, Y0, Y0;        \
	VADDPS       Y1, Y0, Y0;               \
	CONSTANT(0, Y6);                       \
	CONSTANT(1, Y1);                       \
	CONSTANT(2, Y2);                       \
	VMULPS       Y6, Y0, Y0;               \
	VMINPS       Y1, Y0, Y0;               \
	VMAXPS       Y2, Y0, Y0;               \
	VMULPS       Y0, Y0, Y1;               \
	CONSTANT(3, Y2);                       \
	CONSTANT(4, Y3);                       \
	CONSTANT(5, Y4);                       \
	CONSTANT(6, Y5);                       \
	CONSTANT(7, Y7);                       \
	CONSTANT(8, Y8);                       \
	VADDPS       Y1, Y2, Y2;               \
	VFMADD213PS  Y3, Y1, Y2;               \
	VFMADD213PS  Y4, Y1, Y2;               \
	VMULPS       Y2, Y0, Y0;               \
	VFMADD213PS  Y7, Y1, Y5;               \
	VFMADD213PS  Y8, Y1, Y5;               \
	VFMADD213PS  Y4, Y1, Y5;               \
	VDIVPS       Y5, Y0, Y0;               \
	VBROADCASTSS rate+56(FP), Y2;          \
	VMULPS       Y6, Y2, Y2;               \
	VMULPS       step_weights(BX), Y2, Y2; \
	VXORPS       Y1, Y1, Y1;               \
	VSUBPS       Y2, Y1, Y1;               \
	VMAXPS       Y2, Y1, Y1;               \
	VFNMADD213PS Y2, Y1, Y0;               \
	VMOVUPS      Y0, step_gains(BX)

#define MOVE(row, gain, hidden, gradient, values) \
	VMOVUPS     (row)(AX*1), values;    \
	VFMADD231PS gain, values, gradient; \
	VFMADD231PS gain, hidden, values;   \
	VMOVUPS     values, (row)(AX*1)

#define UPDATE(a, b, c, d, e, f, g, h, x, y, z, bytes) \
	MATRIX;                              \
	MOVQ         steps_base+32(FP), BX;  \
step:                                    \
	STEP;                                \
	ROW(step_gradient(BX), DI);          \
	VBROADCASTSS (step_gains+0)(BX), a;  \
	VBROADCASTSS (step_gains+4)(BX), b;  \
	VBROADCASTSS (step_gains+8)(BX), c;  \
	VBROADCASTSS (step_gains+12)(BX), d; \
	VBROADCASTSS (step_gains+16)(BX), e; \
	VBROADCASTSS (step_gains+20)(BX), f; \
	VBROADCASTSS (step_gains+24)(BX), g; \
	VBROADCASTSS (step_gains+28)(BX), h; \
move:                                    \
	VMOVUPS      (SI)(AX*1), x;          \
	VMOVUPS      (DI)(AX*1), y;          \
	MOVE(R8, a, x, y, z);                \
	MOVE(R9, b, x, y, z);                \
	MOVE(R10, c, x, y, z);               \
	MOVE(R11, d, x, y, z);               \
	MOVE(R12, e, x, y, z);               \
	MOVE(R13, f, x, y, z);               \
	MOVE(R14, g, x, y, z);               \
	MOVE(R15, h, x, y, z);               \
	VMOVUPS      y, (DI)(AX*1);          \
	NEXT(bytes, move);                   \
	NEXT_STEP(step)

// Gathering and scattering hold a strip of the one row, at DI, in registers while they go over the
// others. A strip has seven registers, as 100 dimensions need, and the last few have one.
#define ONE(do, a, b, c, d, e, f, g, x, bytes) do(0, a, x)
#define SEVEN(do, a, b, c, d, e, f, g, x, bytes) \
	do((0*bytes), a, x); \
	do((1*bytes), b, x); \
	do((2*bytes), c, x); \
	do((3*bytes), d, x); \
	do((4*bytes), e, x); \
	do((5*bytes), f, x); \
	do((6*bytes), g, x)

#define STRIPS(size, count, before, each, after, strip, row, done, a, b, c, d, e, f, g, x, bytes) \
strip:                                           \
	CMPQ R9, $(count*bytes);                     \
	JB   done;                                   \
	size(before, a, b, c, d, e, f, g, x, bytes); \
	MOVQ rows_len+48(FP), R8;                    \
row:                                             \
	ROW(-4(BX)(R8*4), SI);                       \
	size(each, a, b, c, d, e, f, g, x, bytes);   \
	DECQ R8;                                     \
	JNZ  row;                                    \
	size(after, a, b, c, d, e, f, g, x, bytes);  \
	ADDQ $(count*bytes), DX;                     \
	ADDQ $(count*bytes), DI;                     \
	SUBQ $(count*bytes), R9;                     \
	JMP  strip;                                  \
done:

#define EACH_ROW(before, each, after, a, b, c, d, e, f, g, x, bytes) \
	MOVQ rows_base+40(FP), BX;                                                                     \
	MOVQ CX, R9;                                                                                   \
	STRIPS(SEVEN, 7, before, each, after, wide, wideRow, wideDone, a, b, c, d, e, f, g, x, bytes); \
	STRIPS(ONE, 1, before, each, after, thin, thinRow, thinDone, a, b, c, d, e, f, g, x, bytes);   \
	VZEROUPPER;                                                                                    \
	RET

#define ZERO(at, sum, share) VSUBPS share, share, sum
#define SUM(at, sum, share) VFMADD231PS at(SI), share, sum
#define STORE(at, sum, share) VMOVUPS sum, at(DI)

#define LOAD(at, gradient, spare) VMOVUPS at(DI), gradient
#define ADD(at, gradient, spare) VADDPS at(SI), gradient, spare; VMOVUPS spare, at(SI)
#define CLEAR(at, gradient, spare) VXORPS X7, X7, X7; VMOVUPS spare, at(DI)

#define GATHER(a, b, c, d, e, f, g, x, bytes) \
	MATRIX;                               \
	ROW(to+32(FP), DI);                   \
	CONSTANT(9, X7);                      \
	VCVTSI2SSQ   rows_len+48(FP), X7, X0; \
	VDIVSS       X0, X7, X7;              \
	VBROADCASTSS X7, x;                   \
	EACH_ROW(ZERO, SUM, STORE, a, b, c, d, e, f, g, x, bytes)

#define SCATTER(a, b, c, d, e, f, g, x, bytes) \
	MATRIX;               \
	ROW(from+32(FP), DI); \
	EACH_ROW(LOAD, ADD, CLEAR, a, b, c, d, e, f, g, x, bytes)

TEXT ·score512(SB), NOSPLIT, $0-60
	MATRIX
	MOVQ steps_base+32(FP), BX

step:
	PREFETCH
	DOTS(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z8, 64)
	VEXTRACTF64X4 $1, Z0, Y1
	VEXTRACTF64X4 $1, Z4, Y5
	VADDPS        Y1, Y0, Y0
	VADDPS        Y5, Y4, Y4
	GAINS
	NEXT_STEP(step)

TEXT ·update512(SB), NOSPLIT, $0-56
	UPDATE(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z8, Z9, Z10, 64)

TEXT ·gather512(SB), NOSPLIT, $0-64
	GATHER(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, 64)

TEXT ·scatter512(SB), NOSPLIT, $0-64
	SCATTER(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, 64)

TEXT ·score256(SB), NOSPLIT, $0-60
	MATRIX
	MOVQ steps_base+32(FP), BX

step:
	PREFETCH
	DOTS(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, 32)
	GAINS
	NEXT_STEP(step)

TEXT ·update256(SB), NOSPLIT, $0-56
	UPDATE(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, 32)

TEXT ·gather256(SB), NOSPLIT, $0-64
	GATHER(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, 32)

TEXT ·scatter256(SB), NOSPLIT, $0-64
	SCATTER(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, 32)
