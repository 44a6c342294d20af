//go:build !linux

package hostmem

// FamilyOf finds nothing here: irrun measures other processes only on Linux.
func FamilyOf(int) (family []int, resident uint64) { return nil, 0 }
