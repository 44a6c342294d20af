package libc

import (
	"encoding/binary"
	"math/bits"

	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
)

func abs[T int32 | int64](_ *guest.Process, n T) T { return max(n, -n) }

// division makes a function of div's family, for the integer type of the given size.
func division(name string, sizeOf func(*guest.Process) int) guest.Function {
	return guest.Function{Name: name, Run: func(p *guest.Process, c *guest.Call) {
		c.SkipResultPointer()
		size := sizeOf(p)
		dividend, divisor := c.Int(size), c.Int(size)
		if divisor == 0 {
			p.Fault(fault.DivisionByZero, guest.Null, "%s divides %d by zero", name, dividend)
		}
		if dividend == -1<<(8*size-1) && divisor == -1 {
			p.Fault(fault.DivisionByZero, guest.Null, "%s divides %d by -1, which overflows", name, dividend)
		}
		var result [16]byte
		binary.LittleEndian.PutUint64(result[:], uint64(dividend/divisor))
		binary.LittleEndian.PutUint64(result[size:], uint64(dividend%divisor))
		c.ReturnStruct(result[:2*size])
	}}
}

// ffs finds the first set bit, which n & -n isolates.
func ffs[T uint32 | uint64](_ *guest.Process, n T) int32 {
	return int32(bits.Len64(uint64(n & -n)))
}

func fls[T uint32 | uint64](_ *guest.Process, n T) int32 { return int32(bits.Len64(uint64(n))) }

// Every target is little-endian, so network order is the reverse of the host's.
func htons(_ *guest.Process, n uint32) uint32 { return uint32(bits.ReverseBytes16(uint16(n))) }

func htonl(_ *guest.Process, n uint32) uint32 { return bits.ReverseBytes32(n) }

func integersH() guest.Library {
	return guest.Library{Header: "stdlib.h", Functions: []guest.Function{
		guest.Func1("abs", abs[int32]),
		guest.Func1("labs", abs[int64]).Also("llabs", "imaxabs"),
		division("div", func(*guest.Process) int { return 4 }),
		division("ldiv", long.size),
		division("lldiv", longLong.size).Also("imaxdiv"),
		guest.Func1("ffs", ffs[uint32]),
		guest.Func1("ffsl", ffs[uint64]).Also("ffsll"),
		guest.Func1("fls", fls[uint32]),
		guest.Func1("flsl", fls[uint64]).Also("flsll"),
		guest.Func1("htons", htons).Also("ntohs"),
		guest.Func1("htonl", htonl).Also("ntohl"),
	}}
}
