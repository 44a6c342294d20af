package compile

import (
	"maps"
	"slices"

	"github.com/irrun/irrun/ir"
)

var IntrinsicNames = slices.Sorted(maps.Keys(intrinsics()))

func ArityOf(intrinsic string) int { return len(intrinsics()[intrinsic].params) }

// Admits reports whether a call keeps an intrinsic's rules.
func Admits(intrinsic string, call *ir.Instruction) bool {
	found := intrinsics()[intrinsic]
	for i, param := range found.params {
		if !param.admits(call.Args()[i].Type(), call) {
			return false
		}
	}
	return found.result.admits(call.Type(), call)
}
