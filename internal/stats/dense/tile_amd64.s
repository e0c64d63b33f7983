//go:build !purego

#include "textflag.h"

// x and y hold one dimension of the panel's vectors.
#define ADD(query, low, high, x, y, z) \
	VBROADCASTSS (query)(AX*4), z; \
	VFMADD231PS  x, z, low;        \
	VFMADD231PS  y, z, high

#define STORE(row, low, high, at, bytes) \
	MOVQ    row, DI;       \
	VMOVUPS low, (at)(DI); \
	VMOVUPS high, (at+bytes)(DI)

#define QUERIES \
	MOVQ queries_0+48(FP), R8;  \
	MOVQ queries_1+56(FP), R9;  \
	MOVQ queries_2+64(FP), R10; \
	MOVQ queries_3+72(FP), R11; \
	MOVQ queries_4+80(FP), R12; \
	MOVQ queries_5+88(FP), R13

// TILE takes as many of a panel's vectors as fill two registers, from the byte at on.
#define TILE(loop, at, bytes, a, b, c, d, e, f, g, h, i, j, k, l, x, y, z) \
	VZEROALL;                                \
	MOVQ    panel+96(FP), SI;                \
	XORQ    AX, AX;                          \
loop:                                        \
	VMOVUPS (at)(SI), x;                     \
	VMOVUPS (at+bytes)(SI), y;               \
	ADD(R8, a, b, x, y, z);                  \
	ADD(R9, c, d, x, y, z);                  \
	ADD(R10, e, f, x, y, z);                 \
	ADD(R11, g, h, x, y, z);                 \
	ADD(R12, i, j, x, y, z);                 \
	ADD(R13, k, l, x, y, z);                 \
	ADDQ    $128, SI;                        \
	INCQ    AX;                              \
	CMPQ    AX, dimensions+104(FP);          \
	JB      loop;                            \
	STORE(rows_0+0(FP), a, b, at, bytes);    \
	STORE(rows_1+8(FP), c, d, at, bytes);    \
	STORE(rows_2+16(FP), e, f, at, bytes);   \
	STORE(rows_3+24(FP), g, h, at, bytes);   \
	STORE(rows_4+32(FP), i, j, at, bytes);   \
	STORE(rows_5+40(FP), k, l, at, bytes)

TEXT ·tile512(SB), NOSPLIT, $0-112
	QUERIES
	TILE(whole, 0, 64, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z8, Z9, Z10, Z11, Z12, Z13, Z14)
	VZEROUPPER
	RET

TEXT ·tile256(SB), NOSPLIT, $0-112
	QUERIES
	TILE(first, 0, 32, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y14)
	TILE(second, 64, 32, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y14)
	VZEROUPPER
	RET

TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), SI
	MOVQ bytes+8(FP), CX
	ADDQ SI, CX
	ANDQ $-64, SI

line:
	PREFETCHT0 (SI)
	ADDQ       $64, SI
	CMPQ       SI, CX
	JB         line
	RET

// ADD_LINE adds a cache line of a row to Y4 and Y5, and fetches that of the row which is BX bytes on.
#define ADD_LINE(row, times) \
	VFMADD231PS (row), times, Y4;   \
	VFMADD231PS 32(row), times, Y5; \
	PREFETCHT1  (row)(BX*1);        \
	ADDQ        $64, row

TEXT ·addFours256(SB), NOSPLIT, $0-72
	MOVQ out_len+8(FP), CX
	SHLQ $2, CX
	MOVQ rows_base+24(FP), R11
	MOVQ rows_len+32(FP), BX
	SHLQ $2, BX
	MOVQ times_base+48(FP), SI
	MOVQ times_len+56(FP), DX

four:
	MOVQ         R11, R8
	LEAQ         (R8)(CX*1), R9
	LEAQ         (R9)(CX*1), R10
	LEAQ         (R10)(CX*1), R11
	VBROADCASTSS (SI), Y0
	VBROADCASTSS 4(SI), Y1
	VBROADCASTSS 8(SI), Y2
	VBROADCASTSS 12(SI), Y3
	MOVQ         out_base+0(FP), DI
	LEAQ         (DI)(CX*1), AX

line:
	VMOVUPS (DI), Y4
	VMOVUPS 32(DI), Y5
	ADD_LINE(R8, Y0)
	ADD_LINE(R9, Y1)
	ADD_LINE(R10, Y2)
	ADD_LINE(R11, Y3)
	VMOVUPS Y4, (DI)
	VMOVUPS Y5, 32(DI)
	ADDQ    $64, DI
	CMPQ    DI, AX
	JB      line

	ADDQ $16, SI
	SUBQ $4, DX
	JNZ  four
	VZEROUPPER
	RET
