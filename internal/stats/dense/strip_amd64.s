//go:build !purego

#include "textflag.h"

// These do something with each part of a strip of so many numbers, by its byte and its register.
// They also name the register with the multiple, and one that is free.
#define PARTS4(do) do(0, X0, X8, X9)
#define PARTS8(do) do(0, Y0, Y8, Y9)
#define PARTS16(do) PARTS8(do); do(32, Y1, Y8, Y9)
#define PARTS32(do) PARTS16(do); do(64, Y2, Y8, Y9); do(96, Y3, Y8, Y9)
#define PARTS64(do) PARTS32(do); do(128, Y4, Y8, Y9); do(160, Y5, Y8, Y9); do(192, Y6, Y8, Y9); do(224, Y7, Y8, Y9)

#define LOAD(at, part, times, free) VMOVUPS at(DI), part
#define SAVE(at, part, times, free) VMOVUPS part, at(DI)
#define GATHER(at, part, times, free) VFMADD231PS at(SI)(R8*4), times, part
#define SCATTER(at, part, times, free) VMOVUPS at(SI)(R8*4), free; VFMADD231PS part, times, free; VMOVUPS free, at(SI)(R8*4)

// WIDTH runs a step for each place, if the strip has 2^shift numbers.
#define WIDTH(shift, parts, step, place, done, other) \
	CMPQ strip_len+8(FP), $(1<<shift); \
	JNE  other;                        \
	SHRQ $shift, R9;                   \
	parts(LOAD);                       \
place:                                 \
	CMPQ AX, CX;                       \
	JAE  done;                         \
	MOVL (BX)(AX*4), R8;               \
	CMPQ R8, R9;                       \
	JAE  done;                         \
	SHLQ $shift, R8;                   \
	VBROADCASTSS (DX)(AX*4), Y8;       \
	parts(step);                       \
	INCQ AX;                           \
	JMP  place;                        \
done:                                  \
	parts(SAVE);                       \
	JMP  end;                          \
other:

#define WIDTHS(step) \
	MOVQ strip_base+0(FP), DI;                       \
	MOVQ table_base+24(FP), SI;                      \
	MOVQ table_len+32(FP), R9;                       \
	MOVQ places_base+48(FP), BX;                     \
	MOVQ places_len+56(FP), CX;                      \
	MOVQ times_base+72(FP), DX;                      \
	XORQ AX, AX;                                     \
	WIDTH(2, PARTS4, step, place4, done4, not4)      \
	WIDTH(3, PARTS8, step, place8, done8, not8)      \
	WIDTH(4, PARTS16, step, place16, done16, not16)  \
	WIDTH(5, PARTS32, step, place32, done32, not32)  \
	WIDTH(6, PARTS64, step, place64, done64, end)    \
	VZEROUPPER

TEXT ·gather256(SB), NOSPLIT, $0-104
	WIDTHS(GATHER)
	MOVQ AX, ret+96(FP)
	RET

TEXT ·scatter256(SB), NOSPLIT, $0-104
	WIDTHS(SCATTER)
	MOVQ AX, ret+96(FP)
	RET
