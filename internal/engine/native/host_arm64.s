#include "funcdata.h"
#include "go_asm.h"
#include "textflag.h"

// func run(c *context, server Server)
//
// Native code leaves R18, g, R29 and RSP alone. It overwrites R30, but this function has a frame, which is where
// the unwinder and RET find its return address.
TEXT ·run(SB), 0, $16-16
	NO_LOCAL_POINTERS

	// Native code departs to here.
back:
	MOVD	c+0(FP), R21
	ADR	back, R0
	MOVD	R0, context_Back(R21)
	MOVD	server+8(FP), R0
	MOVD	R0, 8(RSP)
	CALL	·serve(SB)
	MOVD	16(RSP), R0
	CBZ	R0, done
	MOVD	c+0(FP), R21
	MOVD	context_Frame(R21), R19
	MOVD	context_TagsDistance(R21), R20
	ADD	R19, R20
	MOVD	(context_Bases+const_spaceBase)(R21), R22
	MOVD	(context_Bases+const_boundsBase)(R21), R23
	MOVD	(context_Bases+const_pageUsesBase)(R21), R24
	MOVD	(context_Bases+const_cellsBase)(R21), R25
	MOVD	context_TagMask(R21), R26
	MOVD	context_Steps(R21), R27 // last, since the assembler may use it for any of the above
	JMP	(R0)

done:
	RET
