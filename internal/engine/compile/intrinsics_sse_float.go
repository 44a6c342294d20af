package compile

import (
	"math"

	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/ir"
)

var (
	sseFloats  = ir.VectorType(4, ir.Float)
	sseDoubles = ir.VectorType(2, ir.Double)
)

var sseRoundings = map[string]softfloat.Rounding{"cvt": softfloat.NearestEven, "cvtt": softfloat.TowardZero}

// An sseFormat is a vector type, with the parts of the names of its intrinsics.
type sseFormat struct {
	*ir.Type
	set    string // the one that has it
	letter string // as in addps and addsd
}

// An sseOperation computes a lane from that lane of each argument.
type sseOperation func(c *codegen, call *ir.Instruction, t *ir.Type, x laneReader, lane int) reg

func sseFloatIntrinsics() map[string]intrinsic {
	all := map[string]intrinsic{
		"x86.sse2.cvtpd2ps": conversion(sseDoubles, sseFloats, narrowToFloat),
		"x86.sse2.cvtsd2ss": byLane(sseFloats, []*ir.Type{sseFloats, sseDoubles}, replaceLowestByDouble),
		"x86.sse.ldmxcsr":   takes(pointer).gives(nothing, forward("llvm.x86.sse.ldmxcsr")),
		"x86.sse.stmxcsr":   takes(pointer).gives(nothing, forward("llvm.x86.sse.stmxcsr")),
	}
	singles := sseFormat{sseFloats, "x86.sse.", "s"}
	singles.addOperation(all, "rcp", takes(asResult), reciprocal(false))
	singles.addOperation(all, "rsqrt", takes(asResult), reciprocal(true))
	for _, f := range []sseFormat{singles, {sseDoubles, "x86.sse2.", "d"}} {
		f.addOperation(all, "min", takes(asResult, asResult), firstIf(ir.FloatOLT))
		f.addOperation(all, "max", takes(asResult, asResult), firstIf(ir.FloatOGT))
		f.addOperation(all, "cmp", takes(asResult, asResult, integer), comparisonMask)
		all[f.set+"movmsk.p"+f.letter] = signMask(f.Type)
		for name, predicate := range map[string]ir.Predicate{
			"eq": ir.FloatOEQ, "neq": ir.FloatUNE,
			"lt": ir.FloatOLT, "le": ir.FloatOLE, "gt": ir.FloatOGT, "ge": ir.FloatOGE,
		} {
			all[f.set+"comi"+name+".s"+f.letter] = comparisonOfLowest(f.Type, predicate)
			all[f.set+"ucomi"+name+".s"+f.letter] = comparisonOfLowest(f.Type, predicate)
		}
		for name, mode := range sseRoundings {
			all[f.set+name+"s"+f.letter+"2si"] = conversion(f.Type, ir.I32, roundedTo(32, mode))
			all[f.set+name+"s"+f.letter+"2si64"] = conversion(f.Type, ir.I64, roundedTo(64, mode))
			all["x86.sse2."+name+"p"+f.letter+"2dq"] = conversion(f.Type, sseInts, roundedTo(32, mode))
		}
	}
	return all
}

// addOperation adds the packed form, and the scalar one, which takes its upper lanes from the first argument.
func (f sseFormat) addOperation(all map[string]intrinsic, name string, params paramRules, operate sseOperation) {
	for form, lanes := range map[string]int{".p": int(f.Len()), ".s": 1} {
		all[f.set+name+form+f.letter] = params.gives(exactly(f.Type), func(c *codegen, call *ir.Instruction) reg {
			x := c.lanesOf(call)
			return c.buildVector(f.Type, func(lane int) reg {
				if lane >= lanes {
					return x(0, lane)
				}
				return operate(c, call, f.Elem(), x, lane)
			})
		})
	}
}

// reciprocal gives the exact result. Processors give approximations that differ, all within 1 part in 2,700.
func reciprocal(ofRoot bool) sseOperation {
	return func(c *codegen, _ *ir.Instruction, t *ir.Type, x laneReader, lane int) reg {
		divisor := c.flushedToZero(x(0, lane))
		if ofRoot {
			divisor = c.float(arith.Sqrt, t, 0, divisor)
		}
		return c.flushedToZero(c.float(arith.FDiv, t, 0, c.constant(uint64(math.Float32bits(1))), divisor))
	}
}

func (c *codegen) flushedToZero(float reg) reg {
	const leastNormal = 1 << 23
	isSubnormal := c.compare(ir.IntULT, 32, c.magnitude(ir.Float, float), c.constant(leastNormal))
	return c.choose(isSubnormal, c.copySign(ir.Float, c.constant(0), float), float, 1)
}

// firstIf gives the second argument if either is a NaN, or both are zeros.
func firstIf(predicate ir.Predicate) sseOperation {
	return func(c *codegen, _ *ir.Instruction, t *ir.Type, x laneReader, lane int) reg {
		return c.choose(c.floatCompare(predicate, t, x(0, lane), x(1, lane)), x(0, lane), x(1, lane), 1)
	}
}

var ssePredicates = []ir.Predicate{
	ir.FloatOEQ, ir.FloatOLT, ir.FloatOLE, ir.FloatUNO, ir.FloatUNE, ir.FloatUGE, ir.FloatUGT, ir.FloatORD,
}

func comparisonMask(c *codegen, call *ir.Instruction, t *ir.Type, x laneReader, lane int) reg {
	predicate := ssePredicates[immediate(call, 2, len(ssePredicates)-1)]
	return c.resizeSigned(c.floatCompare(predicate, t, x(0, lane), x(1, lane)), 1, t.Bits())
}

func comparisonOfLowest(t *ir.Type, predicate ir.Predicate) intrinsic {
	return byLane(ir.I32, two(t), func(c *codegen, x laneReader, _ int) reg {
		return c.floatCompare(predicate, t.Elem(), x(0, 0), x(1, 0))
	})
}

// conversion converts as many lanes as both types have. Any others of the result are zero.
func conversion(from, to *ir.Type, convert func(c *codegen, t *ir.Type, a reg) reg) intrinsic {
	return byLane(to, one(from), func(c *codegen, x laneReader, lane int) reg {
		if lane >= int(from.Len()) {
			return c.constant(0)
		}
		return convert(c, from.Elem(), x(0, lane))
	})
}

func narrowToFloat(c *codegen, t *ir.Type, a reg) reg { return c.convertFloat(t, ir.Float, a) }

// roundedTo gives the most negative integer for a number that does not fit, which here is no poison.
func roundedTo(bits int, mode softfloat.Rounding) func(*codegen, *ir.Type, reg) reg {
	return func(c *codegen, t *ir.Type, a reg) reg {
		return c.floatToInteger(true, t, bits, c.float(arith.Round, t, uint64(mode), a))
	}
}

func replaceLowestByDouble(c *codegen, x laneReader, lane int) reg {
	if lane > 0 {
		return x(0, lane)
	}
	return narrowToFloat(c, ir.Double, x(1, 0))
}
