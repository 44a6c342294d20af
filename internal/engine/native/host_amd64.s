#include "funcdata.h"
#include "go_asm.h"
#include "textflag.h"

// func run(c *context, server Server)
//
// Native code keeps no register of Go's but SP, and the call of serve restores those that Go relies on.
TEXT ·run(SB), 0, $16-16
	NO_LOCAL_POINTERS
	CALL	here<>(SB)

	// Native code departs to here, with this address in AX.
	LEAQ	16(SP), BP
	MOVQ	c+0(FP), CX
	MOVQ	AX, context_Back(CX)
	MOVQ	server+8(FP), AX
	MOVQ	AX, 0(SP)
	CALL	·serve(SB)
	MOVQ	8(SP), AX
	TESTQ	AX, AX
	JZ	done
	MOVQ	c+0(FP), CX
	MOVQ	context_Frame(CX), BX
	MOVQ	context_Steps(CX), R14
	MOVQ	(context_Bases+const_spaceBase)(CX), R15
	JMP	AX

done:
	RET

// here returns its own return address.
TEXT here<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ	0(SP), AX
	RET
