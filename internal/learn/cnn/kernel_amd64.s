//go:build !purego

#include "textflag.h"

// kernel.go says what each routine computes.

// R8, R9 and R10 are the starts of a window's words, and Y4 is the window's number.
#define PEAKS(at, sums, windows) \
	VMOVUPS   at(SI)(R8*4), Y6;      \
	VADDPS    at(R11)(R9*4), Y6, Y6; \
	VADDPS    at(R12)(R10*4), Y6, Y6; \
	VCMPPS    $0x1e, sums, Y6, Y7;   \
	VMAXPS    sums, Y6, sums;        \
	VBLENDVPS Y7, Y4, windows, windows

TEXT ·poolAVX2(SB), NOSPLIT, $0-64
	MOVQ     projections_base+8(FP), SI
	MOVQ     starts_base+32(FP), BX
	MOVQ     starts_len+40(FP), CX
	MOVQ     filters+56(FP), AX
	LEAQ     (SI)(AX*4), R11
	LEAQ     (SI)(AX*8), R12
	SUBQ     $2, CX
	VPCMPEQD Y5, Y5, Y5          // -1
	VPSLLD   $23, Y5, Y0         // minus infinity
	VMOVAPS  Y0, Y1
	VPXOR    Y2, Y2, Y2
	VPXOR    Y3, Y3, Y3
	VPXOR    Y4, Y4, Y4

window:
	MOVL   (BX), R8
	MOVL   4(BX), R9
	MOVL   8(BX), R10
	PEAKS(0, Y0, Y2)
	PEAKS(32, Y1, Y3)
	VPSUBD Y5, Y4, Y4
	ADDQ   $4, BX
	DECQ   CX
	JNZ    window

	MOVQ    best+0(FP), DI
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	VZEROUPPER
	RET

#define MOMENT(pointer, share, value, old) \
	VMOVUPS (pointer)(AX*4), old; \
	VSUBPS  old, value, value;    \
	VMULPS  share, value, value;  \
	VADDPS  old, value, value;    \
	VMOVUPS value, (pointer)(AX*4)

#define ADAM(meanShare, squareShare, epsilon, rate, m, s, x) \
	VMOVUPS (SI)(AX*4), m;           \
	VMULPS  m, m, s;                 \
	MOMENT(R8, meanShare, m, x);     \
	MOMENT(R9, squareShare, s, x);   \
	VSQRTPS s, s;                    \
	VADDPS  epsilon, s, s;           \
	VMULPS  rate, m, m;              \
	VDIVPS  s, m, m;                 \
	VMOVUPS (DI)(AX*4), x;           \
	VSUBPS  m, x, x;                 \
	VMOVUPS x, (DI)(AX*4)

// n is a multiple of 4.
TEXT ·adamAVX2(SB), NOSPLIT, $0-48
	MOVQ         values+0(FP), DI
	MOVQ         gradient+8(FP), SI
	MOVQ         mean+16(FP), R8
	MOVQ         square+24(FP), R9
	MOVQ         n+32(FP), CX
	MOVQ         constants+40(FP), BX
	VBROADCASTSS (BX), Y0
	VBROADCASTSS 4(BX), Y1
	VBROADCASTSS 8(BX), Y2
	VBROADCASTSS 12(BX), Y3
	XORQ         AX, AX
	TESTQ        $4, CX
	JZ           eight
	ADAM(X0, X1, X2, X3, X4, X5, X6)
	ADDQ         $4, AX
	JMP          more

eight:
	ADAM(Y0, Y1, Y2, Y3, Y4, Y5, Y6)
	ADDQ $8, AX

more:
	CMPQ AX, CX
	JB   eight
	VZEROUPPER
	RET
