package diagnose

import "fmt"

// hintForNegative looks for a size that is a negative number, or a multiple of what an unsigned int makes of one.
func hintForNegative(size uint64) string {
	const (
		wrap     = 1 << 32
		maxBelow = 1 << 20 // how far below zero an unsigned int is likely to go
	)
	switch signed := int64(size); {
	case signed < 0 && signed > -wrap*maxBelow:
		return fmt.Sprintf("the size is %d, and since a size has no sign, that counts as %d", signed, size)
	case size < wrap && size > wrap-maxBelow:
		return fmt.Sprintf("the size is %d, and since a size has no sign, that counts as %d", signed-wrap, size)
	case size < wrap*maxBelow && size%wrap > wrap-maxBelow:
		return "the count seems to be an unsigned int that went below zero, and wrapped round to a huge number"
	}
	return ""
}

func isNegative(size uint64) bool { return hintForNegative(size) != "" }
