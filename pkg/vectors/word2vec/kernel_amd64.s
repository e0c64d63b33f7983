//go:build !purego

#include "textflag.h"

// kernel.go says what each routine computes. Throughout, DX is the matrix and
// CX the length of a row in bytes.

DATA constants<>+0(SB)/4, $0.5
DATA constants<>+4(SB)/4, $4.9
DATA constants<>+8(SB)/4, $-4.9
DATA constants<>+12(SB)/4, $378.0
DATA constants<>+16(SB)/4, $17325.0
DATA constants<>+20(SB)/4, $135135.0
DATA constants<>+24(SB)/4, $28.0
DATA constants<>+28(SB)/4, $3150.0
DATA constants<>+32(SB)/4, $62370.0
GLOBL constants<>(SB), RODATA|NOPTR, $36

#define CONSTANT(i, to) VBROADCASTSS constants<>+(4*i)(SB), to

#define ROW(number, to) \
	MOVL  number, to; \
	IMULQ CX, to;     \
	ADDQ  DX, to

// The two loops of a step take registers of either size: a sum or a gain for each of the eight
// rows, and then those for a stretch of hidden, of the gradient and of a row.
#define DOTS(a, b, c, d, e, f, g, h, hidden) \
	VMOVUPS     (SI)(AX*1), hidden;     \
	VFMADD231PS (R8)(AX*1), hidden, a;  \
	VFMADD231PS (R9)(AX*1), hidden, b;  \
	VFMADD231PS (R10)(AX*1), hidden, c; \
	VFMADD231PS (R11)(AX*1), hidden, d; \
	VFMADD231PS (R12)(AX*1), hidden, e; \
	VFMADD231PS (R13)(AX*1), hidden, f; \
	VFMADD231PS (R14)(AX*1), hidden, g; \
	VFMADD231PS (R15)(AX*1), hidden, h

#define UPDATE(row, gain, hidden, gradient, values) \
	VMOVUPS     (row)(AX*1), values;    \
	VFMADD231PS gain, values, gradient; \
	VFMADD231PS gain, hidden, values;   \
	VMOVUPS     values, (row)(AX*1)

#define UPDATES(a, b, c, d, e, f, g, h, hidden, gradient, values) \
	VMOVUPS (SI)(AX*1), hidden;               \
	VMOVUPS (DI)(AX*1), gradient;             \
	UPDATE(R8, a, hidden, gradient, values);  \
	UPDATE(R9, b, hidden, gradient, values);  \
	UPDATE(R10, c, hidden, gradient, values); \
	UPDATE(R11, d, hidden, gradient, values); \
	UPDATE(R12, e, hidden, gradient, values); \
	UPDATE(R13, f, hidden, gradient, values); \
	UPDATE(R14, g, hidden, gradient, values); \
	UPDATE(R15, h, hidden, gradient, values); \
	VMOVUPS gradient, (DI)(AX*1)

#define FOLD(wide, narrow) \
	VEXTRACTF64X4 $1, wide, Y7; \
	VADDPS        Y7, narrow, narrow

#define WIDEN(narrow, wide) VINSERTF64X4 $1, narrow, wide, wide

// func stepAVX2(hidden, gradient, output *float32, width int, b *batch, rate float32, wide bool)
TEXT ·stepAVX2(SB), NOSPLIT, $0-45
	MOVQ hidden+0(FP), SI
	MOVQ output+16(FP), DX
	MOVQ width+24(FP), CX
	SHLQ $2, CX
	MOVQ b+32(FP), BX
	ROW(0(BX), R8)
	ROW(4(BX), R9)
	ROW(8(BX), R10)
	ROW(12(BX), R11)
	ROW(16(BX), R12)
	ROW(20(BX), R13)
	ROW(24(BX), R14)
	ROW(28(BX), R15)
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	VXORPS Y4, Y4, Y4
	VXORPS Y5, Y5, Y5
	VXORPS Y10, Y10, Y10
	VXORPS Y11, Y11, Y11
	XORQ   AX, AX
	CMPB   wide+44(FP), $0
	JEQ    dots

wideDots:
	DOTS(Z0, Z1, Z2, Z3, Z4, Z5, Z10, Z11, Z7)
	ADDQ $64, AX
	CMPQ AX, CX
	JB   wideDots
	FOLD(Z0, Y0)
	FOLD(Z1, Y1)
	FOLD(Z2, Y2)
	FOLD(Z3, Y3)
	FOLD(Z4, Y4)
	FOLD(Z5, Y5)
	FOLD(Z10, Y10)
	FOLD(Z11, Y11)
	JMP  sums

dots:
	DOTS(Y0, Y1, Y2, Y3, Y4, Y5, Y10, Y11, Y7)
	ADDQ $32, AX
	CMPQ AX, CX
	JB   dots

sums:
	// Lane k of Y0 becomes the k-th dot product.
	VHADDPS    Y1, Y0, Y0
	VHADDPS    Y3, Y2, Y2
	VHADDPS    Y5, Y4, Y4
	VHADDPS    Y11, Y10, Y10
	VHADDPS    Y2, Y0, Y0
	VHADDPS    Y10, Y4, Y4
	VPERM2F128 $0x21, Y4, Y0, Y1
	VBLENDPS   $0xf0, Y4, Y0, Y0
	VADDPS     Y1, Y0, Y0

	// Y0 = tanh(Y0 / 2)
	CONSTANT(0, Y6)
	CONSTANT(1, Y1)
	CONSTANT(2, Y2)
	VMULPS      Y6, Y0, Y0
	VMINPS      Y1, Y0, Y0
	VMAXPS      Y2, Y0, Y0
	VMULPS      Y0, Y0, Y1
	CONSTANT(3, Y2)
	CONSTANT(4, Y3)
	CONSTANT(5, Y4)
	CONSTANT(6, Y5)
	CONSTANT(7, Y7)
	CONSTANT(8, Y8)
	VADDPS      Y1, Y2, Y2
	VFMADD213PS Y3, Y1, Y2
	VFMADD213PS Y4, Y1, Y2
	VMULPS      Y2, Y0, Y0
	VFMADD213PS Y7, Y1, Y5
	VFMADD213PS Y8, Y1, Y5
	VFMADD213PS Y4, Y1, Y5
	VDIVPS      Y5, Y0, Y0

	// The gains, rate/2 * (weight - |weight|*tanh), go to Y0-Y5, Y10 and Y11.
	VMOVUPS      32(BX), Y1
	VBROADCASTSS rate+40(FP), Y2
	VMULPS       Y6, Y2, Y2
	VMULPS       Y1, Y2, Y2
	VXORPS       Y1, Y1, Y1
	VSUBPS       Y2, Y1, Y1
	VMAXPS       Y2, Y1, Y1
	VFNMADD213PS Y2, Y1, Y0
	VPERM2F128   $0x00, Y0, Y0, Y6
	VPERM2F128   $0x11, Y0, Y0, Y7
	VPERMILPS    $0x00, Y6, Y0
	VPERMILPS    $0x55, Y6, Y1
	VPERMILPS    $0xaa, Y6, Y2
	VPERMILPS    $0xff, Y6, Y3
	VPERMILPS    $0x00, Y7, Y4
	VPERMILPS    $0x55, Y7, Y5
	VPERMILPS    $0xaa, Y7, Y10
	VPERMILPS    $0xff, Y7, Y11

	MOVQ gradient+8(FP), DI
	XORQ AX, AX
	CMPB wide+44(FP), $0
	JEQ  update
	WIDEN(Y0, Z0)
	WIDEN(Y1, Z1)
	WIDEN(Y2, Z2)
	WIDEN(Y3, Z3)
	WIDEN(Y4, Z4)
	WIDEN(Y5, Z5)
	WIDEN(Y10, Z10)
	WIDEN(Y11, Z11)

wideUpdate:
	UPDATES(Z0, Z1, Z2, Z3, Z4, Z5, Z10, Z11, Z7, Z8, Z9)
	ADDQ $64, AX
	CMPQ AX, CX
	JB   wideUpdate
	VZEROUPPER
	RET

update:
	UPDATES(Y0, Y1, Y2, Y3, Y4, Y5, Y10, Y11, Y7, Y8, Y9)
	ADDQ $32, AX
	CMPQ AX, CX
	JB   update
	VZEROUPPER
	RET

// func prefetchRows(matrix *float32, width int, rows *uint32, count int)
TEXT ·prefetchRows(SB), NOSPLIT, $0-32
	MOVQ matrix+0(FP), DX
	MOVQ width+8(FP), CX
	SHLQ $2, CX
	MOVQ rows+16(FP), BX
	MOVQ count+24(FP), R8

row:
	ROW((BX), SI)
	XORQ AX, AX

line:
	PREFETCHT0 (SI)(AX*1)
	ADDQ       $64, AX
	CMPQ       AX, CX
	JB         line
	ADDQ       $4, BX
	DECQ       R8
	JNZ        row
	RET

// func gatherAVX2(sum, matrix *float32, width int, rows *uint32, count int, scale float32)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-44
	MOVQ         sum+0(FP), DI
	MOVQ         matrix+8(FP), DX
	MOVQ         width+16(FP), CX
	SHLQ         $2, CX
	MOVQ         rows+24(FP), BX
	MOVQ         count+32(FP), R8
	VBROADCASTSS scale+40(FP), Y1
	ROW((BX), SI)
	XORQ         AX, AX

first:
	VMULPS  (SI)(AX*1), Y1, Y0
	VMOVUPS Y0, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JB      first

row:
	DECQ R8
	JZ   done
	ROW((BX)(R8*4), SI)
	XORQ AX, AX

add:
	VMOVUPS     (DI)(AX*1), Y0
	VFMADD231PS (SI)(AX*1), Y1, Y0
	VMOVUPS     Y0, (DI)(AX*1)
	ADDQ        $32, AX
	CMPQ        AX, CX
	JB          add
	JMP         row

done:
	VZEROUPPER
	RET

// func scatterAVX2(gradient, matrix *float32, width int, rows *uint32, count int)
TEXT ·scatterAVX2(SB), NOSPLIT, $0-40
	MOVQ gradient+0(FP), SI
	MOVQ matrix+8(FP), DX
	MOVQ width+16(FP), CX
	SHLQ $2, CX
	MOVQ rows+24(FP), BX
	MOVQ count+32(FP), R8

row:
	ROW(-4(BX)(R8*4), DI)
	XORQ AX, AX

add:
	VMOVUPS (SI)(AX*1), Y0
	VADDPS  (DI)(AX*1), Y0, Y0
	VMOVUPS Y0, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JB      add
	DECQ    R8
	JNZ     row
	VXORPS  Y0, Y0, Y0

clear:
	VMOVUPS Y0, -32(SI)(CX*1)
	SUBQ    $32, CX
	JNZ     clear
	VZEROUPPER
	RET
