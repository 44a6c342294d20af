// Package arith forwards to internal/support/arith, for the packages that import it by this path.
package arith

import (
	"math/big"

	"github.com/irrun/irrun/internal/support/arith"
)

// IntOp is [arith.IntOp].
type IntOp = arith.IntOp

// FloatOp is [arith.FloatOp].
type FloatOp = arith.FloatOp

// The operations that the machine names.
const (
	UDiv = arith.UDiv
	SDiv = arith.SDiv
	SRem = arith.SRem
)

// Words is [arith.Words].
func Words(width int) int { return arith.Words(width) }

// Bytes is [arith.Bytes].
func Bytes(words []uint64) []byte { return arith.Bytes(words) }

// Pack is [arith.Pack].
func Pack(packed, lanes []uint64, laneBits int) { arith.Pack(packed, lanes, laneBits) }

// Unpack is [arith.Unpack].
func Unpack(lanes, packed []uint64, laneBits int) { arith.Unpack(lanes, packed, laneBits) }

// ToBig is [arith.ToBig].
func ToBig(a []uint64) *big.Int { return arith.ToBig(a) }

// ToSignedBig is [arith.ToSignedBig].
func ToSignedBig(a []uint64, width int) *big.Int { return arith.ToSignedBig(a, width) }

// FromBig is [arith.FromBig].
func FromBig(z []uint64, value *big.Int, width int) { arith.FromBig(z, value, width) }
