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

// Y7 is a stretch of hidden, and Y8 the same stretch of the gradient.
#define UPDATE(row, gain) \
	VMOVUPS     (row)(AX*1), Y9; \
	VFMADD231PS gain, Y9, Y8;    \
	VFMADD231PS gain, Y7, Y9;    \
	VMOVUPS     Y9, (row)(AX*1)

// func stepAVX2(hidden, gradient, output *float32, width int, b, next *batch, rate float32)
TEXT ·stepAVX2(SB), NOSPLIT, $0-52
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
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	VXORPS Y4, Y4, Y4
	VXORPS Y5, Y5, Y5
	XORQ   AX, AX

dots:
	VMOVUPS     (SI)(AX*1), Y7
	VFMADD231PS (R8)(AX*1), Y7, Y0
	VFMADD231PS (R9)(AX*1), Y7, Y1
	VFMADD231PS (R10)(AX*1), Y7, Y2
	VFMADD231PS (R11)(AX*1), Y7, Y3
	VFMADD231PS (R12)(AX*1), Y7, Y4
	VFMADD231PS (R13)(AX*1), Y7, Y5
	ADDQ        $32, AX
	CMPQ        AX, CX
	JB          dots

	// Lane k of Y0 becomes the k-th dot product.
	VHADDPS    Y1, Y0, Y0
	VHADDPS    Y3, Y2, Y2
	VHADDPS    Y5, Y4, Y4
	VHADDPS    Y2, Y0, Y0
	VHADDPS    Y4, Y4, Y4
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

	// The gains, rate/2 * (sign - sign*sign*tanh), go to Y0-Y5.
	VMOVUPS      32(BX), Y1
	VBROADCASTSS rate+48(FP), Y2
	VMULPS       Y6, Y2, Y2
	VMULPS       Y1, Y2, Y2
	VMULPS       Y1, Y2, Y1
	VFNMADD213PS Y2, Y1, Y0
	VPERM2F128   $0x00, Y0, Y0, Y6
	VPERM2F128   $0x11, Y0, Y0, Y7
	VPERMILPS    $0x00, Y6, Y0
	VPERMILPS    $0x55, Y6, Y1
	VPERMILPS    $0xaa, Y6, Y2
	VPERMILPS    $0xff, Y6, Y3
	VPERMILPS    $0x00, Y7, Y4
	VPERMILPS    $0x55, Y7, Y5

	// While the division is under way, fetch the next noise rows.
	MOVQ next+40(FP), BX
	MOVQ $5, DI

rows:
	ROW((BX)(DI*4), AX)
	LEAQ (AX)(CX*1), R14

lines:
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	CMPQ       AX, R14
	JB         lines
	DECQ       DI
	JNZ        rows

	MOVQ gradient+8(FP), DI
	XORQ AX, AX

update:
	VMOVUPS (SI)(AX*1), Y7
	VMOVUPS (DI)(AX*1), Y8
	UPDATE(R8, Y0)
	UPDATE(R9, Y1)
	UPDATE(R10, Y2)
	UPDATE(R11, Y3)
	UPDATE(R12, Y4)
	UPDATE(R13, Y5)
	VMOVUPS Y8, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JB      update
	VZEROUPPER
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
