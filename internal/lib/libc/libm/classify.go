package libm

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A numbering gives the values of a header's FP_NAN, FP_INFINITE and so on.
type numbering struct{ nan, infinite, zero, subnormal, normal int32 }

var numberings = [...]numbering{
	abi.Linux:   {nan: 0, infinite: 1, zero: 2, subnormal: 3, normal: 4},
	abi.Darwin:  {nan: 1, infinite: 2, zero: 3, subnormal: 5, normal: 4},
	abi.Windows: {nan: 2, infinite: 1, zero: 0, subnormal: -2, normal: -1},
}

func fpclassify(p *guest.Process, x float) int32 {
	switch numbers := numberings[p.Target.System]; {
	case x.IsNaN():
		return numbers.nan
	case x.IsInf():
		return numbers.infinite
	case x.IsZero():
		return numbers.zero
	case x.IsNormal():
		return numbers.normal
	default:
		return numbers.subnormal
	}
}

func isinf(_ *guest.Process, x float) int32 {
	switch x.Class() {
	case softfloat.NegativeInf:
		return -1
	case softfloat.PositiveInf:
		return +1
	}
	return 0
}

func isSignaling(x float) bool { return x.Class() == softfloat.SignalingNaN }

func predicate(name string, holds func(float) bool, more ...string) guest.Function {
	return adapt1(name, func(_ *guest.Process, x float) bool { return holds(x) }, more...)
}
