//go:build !purego

#include "textflag.h"

// Y8 and Y9 hold one dimension of the panel's words.
#define ADD(query, low, high) \
	VBROADCASTSS query, Y10;   \
	VFMADD231PS  Y8, Y10, low; \
	VFMADD231PS  Y9, Y10, high

#define STORE(low, high) \
	VMOVUPS low, (DI);    \
	VMOVUPS high, 32(DI); \
	LEAQ    (DI)(BX*4), DI

// func tile(rows *float32, width int, queries, panel *float32, dimensions int)
TEXT ·tile(SB), NOSPLIT, $0-40
	MOVQ   rows+0(FP), DI
	MOVQ   width+8(FP), BX
	MOVQ   queries+16(FP), R8
	MOVQ   panel+24(FP), SI
	MOVQ   dimensions+32(FP), CX
	LEAQ   (R8)(CX*4), R9
	LEAQ   (R9)(CX*4), R10
	LEAQ   (R10)(CX*4), R11
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	VXORPS Y4, Y4, Y4
	VXORPS Y5, Y5, Y5
	VXORPS Y6, Y6, Y6
	VXORPS Y7, Y7, Y7
	XORQ   AX, AX

dimension:
	VMOVUPS (SI), Y8
	VMOVUPS 32(SI), Y9
	ADD((R8)(AX*4), Y0, Y1)
	ADD((R9)(AX*4), Y2, Y3)
	ADD((R10)(AX*4), Y4, Y5)
	ADD((R11)(AX*4), Y6, Y7)
	ADDQ    $64, SI
	INCQ    AX
	CMPQ    AX, CX
	JB      dimension
	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	VZEROUPPER
	RET
