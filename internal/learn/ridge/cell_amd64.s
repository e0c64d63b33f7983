//go:build !purego

#include "textflag.h"

// ENTRY puts the offset of a value's cell in AX, and the value in all of Y4.
#define ENTRY(at) \
	MOVL at(SI), AX; \
	SHLQ $6, AX; \
	VBROADCASTSS at(DI), Y4

#define GATHER(at, low, high) \
	ENTRY(at); \
	VFMADD231PS (BX)(AX*1), Y4, low; \
	VFMADD231PS 32(BX)(AX*1), Y4, high

// func gather256(columns []int32, values []float32, cells []cell, start, out *cell)
TEXT ·gather256(SB), NOSPLIT, $0-88
	MOVQ    columns_base+0(FP), SI
	MOVQ    columns_len+8(FP), CX
	MOVQ    values_base+24(FP), DI
	MOVQ    cells_base+48(FP), BX
	MOVQ    start+72(FP), DX
	VMOVUPS (DX), Y0
	VMOVUPS 32(DX), Y1
	VXORPS  Y2, Y2, Y2
	VXORPS  Y3, Y3, Y3

	// Two sums, so that one need not wait for the other.
pairs:
	CMPQ CX, $2
	JLT  last
	GATHER(0, Y0, Y1)
	GATHER(4, Y2, Y3)
	ADDQ $8, SI
	ADDQ $8, DI
	SUBQ $2, CX
	JMP  pairs

last:
	TESTQ CX, CX
	JZ    done
	GATHER(0, Y0, Y1)

done:
	MOVQ    out+80(FP), DX
	VADDPS  Y2, Y0, Y0
	VADDPS  Y3, Y1, Y1
	VMOVUPS Y0, (DX)
	VMOVUPS Y1, 32(DX)
	VZEROUPPER
	RET

// func scatter256(columns []int32, values []float32, cells []cell, factors *cell, scale float32)
TEXT ·scatter256(SB), NOSPLIT, $0-84
	MOVQ         columns_base+0(FP), SI
	MOVQ         columns_len+8(FP), CX
	MOVQ         values_base+24(FP), DI
	MOVQ         cells_base+48(FP), BX
	MOVQ         factors+72(FP), DX
	VBROADCASTSS scale+80(FP), Y4
	VMULPS       (DX), Y4, Y0
	VMULPS       32(DX), Y4, Y1
	TESTQ        CX, CX
	JZ           done

next:
	ENTRY(0)
	VMOVUPS     (BX)(AX*1), Y2
	VMOVUPS     32(BX)(AX*1), Y3
	VFMADD231PS Y0, Y4, Y2
	VFMADD231PS Y1, Y4, Y3
	VMOVUPS     Y2, (BX)(AX*1)
	VMOVUPS     Y3, 32(BX)(AX*1)
	ADDQ        $4, SI
	ADDQ        $4, DI
	DECQ        CX
	JNZ         next

done:
	VZEROUPPER
	RET
