package guest

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// ExpectFormat faults if the next argument is a floating-point number of another format. It is for
// variable arguments, which no declaration describes, so native code would read garbage.
func (c *Call) ExpectFormat(want softfloat.Format) {
	if c.Remaining() == 0 {
		return
	}
	passed := c.signature.Params[c.taken]
	if passed.Class != abi.Float || passed.Format == want {
		return
	}
	hint := "%f takes a double, and %Lf a long double"
	if passed.Size < 8 {
		hint = "C widens a float among variable arguments to a double, and native code would print garbage; " +
			"in IR, widen it with fpext"
	}
	message := fmt.Sprintf("argument %d should be %s, but the call passes %s",
		c.taken+1, c.nameOfFormat(want), c.nameOfFormat(passed.Format))
	panic(ending.Fault{Kind: fault.BadCall, Message: message, Hint: hint})
}

func (c *Call) nameOfFormat(format softfloat.Format) string {
	switch format {
	case softfloat.Single:
		return "a float"
	case softfloat.Double:
		return "a double"
	case c.process.Target.LongDouble:
		return "a long double"
	}
	return "another kind of floating-point number"
}
