package bytecode

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A width says how many registers an operand covers, given the other fields of its instruction.
type width func(*Instr) uint64

func wordsOfBits(bits uint64) uint64   { return (bits + 63) / 64 }
func wordsOfBytes(bytes uint64) uint64 { return wordsOfBits(8 * bytes) }

func pair(*Instr) uint64          { return 2 }
func variadicState(*Instr) uint64 { return VariadicWords }

func countInY(in *Instr) uint64 { return in.Y }
func bytesInX(in *Instr) uint64 { return wordsOfBytes(in.X) }
func bitsInX(in *Instr) uint64  { return wordsOfBits(in.X) }

// A splice reaches from the start of each operand to the end of its D bytes.
func spliceTarget(in *Instr) uint64 { return wordsOfBytes(in.X + uint64(in.D)) }
func spliceSource(in *Instr) uint64 { return wordsOfBytes(in.Y + uint64(in.D)) }

// A vector has Y lanes of X bits. Each lane has registers of its own, unless they are packed as in memory.
func allLanes(in *Instr) uint64    { return wordsOfBits(in.X) * in.Y }
func packedLanes(in *Instr) uint64 { return wordsOfBits(in.X * in.Y) }

func integerResult(in *Instr) uint64 {
	return wordsOfBits(uint64(arith.IntOp(in.K).ResultBits(int(in.X), in.Y)))
}

// secondInteger gives the spare field of a unary operation one register, since it still has to name a valid one.
func secondInteger(in *Instr) uint64 {
	if arith.IntOp(in.K).IsUnary() {
		return 1
	}
	return bitsInX(in)
}

func floatSizes(in *Instr) (operands, operandBits, resultBits int) {
	return arith.FloatOp(in.K).Widths(softfloat.Format(in.N), in.X)
}

func floatResult(in *Instr) uint64 {
	_, _, resultBits := floatSizes(in)
	return wordsOfBits(uint64(resultBits))
}

func firstFloat(in *Instr) uint64  { return floatOperand(in, 1) }
func secondFloat(in *Instr) uint64 { return floatOperand(in, 2) }
func thirdFloat(in *Instr) uint64  { return floatOperand(in, 3) }

// floatOperand gives a spare field one register, as [secondInteger] does.
func floatOperand(in *Instr, ordinal int) uint64 {
	operands, operandBits, _ := floatSizes(in)
	if ordinal > operands {
		return 1
	}
	return wordsOfBits(uint64(operandBits))
}

// windowWords returns how much of the window a call uses: the callee's fixed registers, then its arguments or result.
func windowWords(signature *abi.Signature) uint64 {
	return uint64(FirstParam) + uint64(max(InlineArgs, signature.Words(), signature.Result.Words()))
}
