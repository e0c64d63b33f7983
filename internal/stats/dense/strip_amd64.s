//go:build !purego

#include "textflag.h"

// EIGHTHS does something with each eighth of a strip, by its byte and its register.
#define EIGHTHS(do) \
	do(0, Y0); do(32, Y1); do(64, Y2); do(96, Y3); do(128, Y4); do(160, Y5); do(192, Y6); do(224, Y7)

// PLACES runs a step for each place, with its strip at R8 and its multiple in Y8.
#define PLACES(step) \
	MOVQ table_base+8(FP), SI;    \
	MOVQ places_base+32(FP), BX;  \
	MOVQ times_base+56(FP), DX;   \
	XORQ AX, AX;                  \
place:                            \
	CMPQ AX, places_len+40(FP);   \
	JAE  done;                    \
	MOVL (BX)(AX*4), R8;          \
	CMPQ R8, table_len+16(FP);    \
	JAE  done;                    \
	SHLQ $8, R8;                  \
	ADDQ SI, R8;                  \
	VBROADCASTSS (DX)(AX*4), Y8;  \
	EIGHTHS(step);                \
	INCQ AX;                      \
	JMP  place;                   \
done:

#define GATHER(at, sum) VFMADD231PS at(R8), Y8, sum
#define SCATTER(at, step) VMOVUPS at(R8), Y9; VFMADD231PS step, Y8, Y9; VMOVUPS Y9, at(R8)
#define LOAD(at, part) VMOVUPS at(DI), part
#define SAVE(at, part) VMOVUPS part, at(DI)

TEXT ·gather256(SB), NOSPLIT, $0-88
	MOVQ s+0(FP), DI
	VZEROALL
	PLACES(GATHER)
	EIGHTHS(SAVE)
	MOVQ AX, ret+80(FP)
	VZEROUPPER
	RET

TEXT ·scatter256(SB), NOSPLIT, $0-88
	MOVQ s+0(FP), DI
	EIGHTHS(LOAD)
	PLACES(SCATTER)
	MOVQ AX, ret+80(FP)
	VZEROUPPER
	RET
