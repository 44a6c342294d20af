package containers

import (
	"encoding/binary"
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// hashBytes is MurmurHash64A.
func hashBytes(p *guest.Process, at guest.Pointer, size, seed uint64) uint64 {
	const multiplier = 0xc6a4a7935bd1e995
	mix := func(x uint64) uint64 { return x ^ x>>47 }

	data := p.Read(at, size)
	hash := seed ^ size*multiplier
	for ; len(data) >= 8; data = data[8:] {
		hash = (hash ^ mix(binary.LittleEndian.Uint64(data)*multiplier)*multiplier) * multiplier
	}
	if len(data) > 0 {
		var last [8]byte
		copy(last[:], data)
		hash = (hash ^ binary.LittleEndian.Uint64(last[:])) * multiplier
	}
	return mix(mix(hash) * multiplier)
}

// fnv is FNV-1a over the target's plain chars, which x86 extends by their sign.
func fnv(p *guest.Process, data []byte, hash uint64) uint64 {
	const prime = 1099511628211
	for _, b := range data {
		char := uint64(b)
		if p.Target.Arch == abi.X8664 {
			char = uint64(int8(b))
		}
		hash = (hash ^ char) * prime
	}
	return hash
}

func fnvHashBytes(p *guest.Process, at guest.Pointer, size, seed uint64) uint64 {
	return fnv(p, p.Read(at, size), seed)
}

// tr1StringHash returns the hash that TR1's tables, and those of __gnu_pbds, use for a string.
func tr1StringHash(class string, char chartype.Type) guest.Function {
	const basis = 14695981039346656037
	name := "std::tr1::hash<" + class + ">::operator()(" + class + ") const"
	return guest.Func2(name, func(p *guest.Process, _, text guest.Pointer) uint64 {
		return fnv(p, stdstring.At(p, text, char).Bytes(), basis)
	})
}

// hashLongDouble adds up the two words of the fraction and a multiple of the exponent.
func hashLongDouble(_ *guest.Process, _ guest.Pointer, x softfloat.Float) uint64 {
	const maxExponent = 16384
	if x.IsZero() || x.IsInf() || x.IsNaN() {
		return 0
	}
	fraction, exponent := x.Frexp()
	if fraction.Signbit() {
		fraction = fraction.Abs().Sub(softfloat.FromFloat64(x.Format, 0.5))
	}
	var words [16]byte
	fraction.Ldexp(128).Int().FillBytes(words[:])
	high, low := binary.BigEndian.Uint64(words[:]), binary.BigEndian.Uint64(words[8:])
	return high + low + math.MaxUint64/maxExponent*uint64(exponent)
}

var badFunctionCall = itanium.FixedException(
	"std::bad_function_call", "St17bad_function_call", itanium.Exception, "bad_function_call")

func functionalH() guest.Library {
	library := guest.Library{Header: "functional", Functions: []guest.Function{
		guest.Func3("std::_Hash_bytes(void const*, unsigned long, unsigned long)", hashBytes),
		guest.Func3("std::_Fnv_hash_bytes(void const*, unsigned long, unsigned long)", fnvHashBytes),
		guest.Func2("std::hash<long double>::operator()(long double) const", hashLongDouble).
			Also("std::tr1::hash<long double>::operator()(long double) const"),
		tr1StringHash("std::string", chartype.Narrow),
		tr1StringHash("std::wstring", chartype.Wide),
		guest.Proc0("std::__throw_bad_function_call()", func(p *guest.Process) {
			itanium.Throw(p, badFunctionCall, nil)
		}),
	}}
	itanium.Define(&library, badFunctionCall)
	library.Variables = append(library.Variables, placeholders(29)...)
	return library
}
