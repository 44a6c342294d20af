//go:build unix

#include "textflag.h"

// No cache has shorter lines. Not every system lets a program ask for their length.
#define LINE 16

// func flushInstructions(code []byte)
TEXT ·flushInstructions(SB), NOSPLIT, $0-24
	MOVD	code_base+0(FP), R0
	MOVD	code_len+8(FP), R1
	ADD	R0, R1
	BIC	$(LINE-1), R0
	MOVD	R0, R2

clean:
	DC	CVAU, R2
	ADD	$LINE, R2
	CMP	R1, R2
	BLO	clean
	DSB	$11

invalidate:
	WORD	$0xd50b7520 // IC IVAU, R0
	ADD	$LINE, R0
	CMP	R1, R0
	BLO	invalidate
	DSB	$11
	ISB	$15
	RET
