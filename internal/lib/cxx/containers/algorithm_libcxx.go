package containers

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A numberKind says how the bits of a number are compared.
type numberKind uint8

const (
	unsignedNumber numberKind = iota
	signedNumber
	floatNumber
)

// A numberType is a type whose arrays libc++ sorts out of line.
type numberType struct {
	kind numberKind
	size int
}

// numbers is an array in the program's memory, which is being sorted in place.
type numbers struct {
	numberType
	process     *guest.Process
	view        []byte
	comparisons uint64
}

// word returns the first 8 bytes of an element, or all of a smaller one.
func (a *numbers) word(i int) uint64 {
	switch a.size {
	case 1:
		return uint64(a.view[i])
	case 2:
		return uint64(binary.LittleEndian.Uint16(a.view[2*i:]))
	case 4:
		return uint64(binary.LittleEndian.Uint32(a.view[4*i:]))
	}
	return binary.LittleEndian.Uint64(a.view[a.size*i:])
}

func (a *numbers) longDouble(i int) softfloat.Float {
	format := a.process.Target.LongDouble
	high := binary.LittleEndian.Uint64(a.view[a.size*i+8:])
	return softfloat.Float{Format: format, Low: a.word(i), High: high & (math.MaxUint64 >> (128 - format.Bits()))}
}

func (a *numbers) less(i, j int) bool {
	a.comparisons++
	a.process.Pace(a.comparisons)
	x, y := a.word(i), a.word(j)
	switch {
	case a.kind == unsignedNumber:
		return x < y
	case a.kind == signedNumber:
		sign := uint64(1) << (8*a.size - 1)
		return x^sign < y^sign
	case a.size == 4:
		return math.Float32frombits(uint32(x)) < math.Float32frombits(uint32(y))
	case a.size == 8:
		return math.Float64frombits(x) < math.Float64frombits(y)
	}
	return a.longDouble(i).Compare(a.longDouble(j)) == softfloat.Less
}

func (a *numbers) swap(i, j int) {
	x, y := a.view[i*a.size:], a.view[j*a.size:]
	switch a.size {
	case 4:
		*(*[4]byte)(x), *(*[4]byte)(y) = [4]byte(y), [4]byte(x)
	case 8:
		*(*[8]byte)(x), *(*[8]byte)(y) = [8]byte(y), [8]byte(x)
	default:
		for k := range a.size {
			x[k], y[k] = y[k], x[k]
		}
	}
}

func sortNumbers(p *guest.Process, typ numberType, first, last guest.Pointer) {
	step := uint64(typ.size)
	size := last.Sub(first) / step * step
	if size <= step {
		return
	}
	p.CheckWritable(first, size)
	if typ.size > 8 { // there may be padding, which need not be defined
		for offset := uint64(0); offset < size; offset += step {
			p.LoadFloat(first.After(offset), p.Target.LongDouble)
		}
	} else {
		p.Read(first, size)
	}
	p.Receive(first, size, func(view []byte) int {
		a := &numbers{numberType: typ, process: p, view: view}
		a.sort(0, int(size/step), 2*(bits.Len64(size/step)-1))
		return len(view)
	})
}

// kindOfCharacters tells whether plain char and wchar_t are signed.
func kindOfCharacters(target *abi.Target, isWide bool) numberKind {
	if target.System == abi.Linux && (target.Arch == abi.AArch64 || target.Arch == abi.RISCV64 && !isWide) {
		return unsignedNumber
	}
	return signedNumber
}

func libcxxAlgorithmH() guest.Library {
	library := guest.Library{Header: "algorithm"}
	addFor := func(name string, typeOn func(*abi.Target) numberType) {
		row := strings.ReplaceAll("std::__sort<std::__less<T, T>&, T*>(T*, T*, std::__less<T, T>&)", "T", name)
		sort := func(p *guest.Process, first, last guest.Pointer) { sortNumbers(p, typeOn(p.Target), first, last) }
		library.Functions = append(library.Functions, guest.Proc2(row, sort))
	}
	add := func(name string, kind numberKind, size int) {
		addFor(name, func(*abi.Target) numberType { return numberType{kind: kind, size: size} })
	}
	for i, name := range []string{"short", "int", "long", "long long"} {
		size := min(2<<i, 8)
		add(name, signedNumber, size)
		add("unsigned "+name, unsignedNumber, size)
	}
	add("signed char", signedNumber, 1)
	add("unsigned char", unsignedNumber, 1)
	add("float", floatNumber, 4)
	add("double", floatNumber, 8)
	addFor("char", func(t *abi.Target) numberType { return numberType{kind: kindOfCharacters(t, false), size: 1} })
	addFor("wchar_t", func(t *abi.Target) numberType { return numberType{kind: kindOfCharacters(t, true), size: 4} })
	addFor("long double", func(t *abi.Target) numberType {
		return numberType{kind: floatNumber, size: t.LongDoubleSize}
	})
	return library
}
