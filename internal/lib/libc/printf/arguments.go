package printf

import (
	"cmp"
	"math"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/errno"
	"github.com/irrun/irrun/internal/lib/libc/modifier"
	"github.com/irrun/irrun/internal/support/softfloat"
)

// A Value is an argument. The directive decides which field counts.
type Value struct {
	Whole uint64 // an integer, or a pointer's address
	tag   memory.Tag
	Float softfloat.Float
}

func (v Value) pointer() guest.Pointer { return guest.Pointer{Address: v.Whole, Tag: v.tag} }

type class uint8

const (
	nothing class = iota
	signed
	unsigned
	pointer
	double
	longDouble
)

// A kind is the type that a directive expects.
type kind struct {
	class class
	size  int // of an integer, and the largest for a pointer
}

var intKind = kind{class: signed, size: 4}

func (k kind) isFloat() bool { return k.class >= double }

func (d *directive) kind() kind {
	switch d.verb {
	case 'd', 'i':
		return kind{class: signed, size: max(d.length.Size, 4)}
	case 'u', 'o', 'x', 'X', 'b', 'B':
		return kind{class: unsigned, size: max(d.length.Size, 4)}
	case 'c', 'C':
		return intKind
	case 's', 'S', 'p', 'n':
		return kind{class: pointer, size: 8}
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		if d.length.LongDouble {
			return kind{class: longDouble}
		}
		return kind{class: double}
	}
	return kind{}
}

func (p *printer) take(k kind) Value {
	switch k.class {
	case signed:
		return Value{Whole: uint64(p.arguments.Int(k.size))}
	case unsigned:
		return Value{Whole: p.arguments.Uint(k.size)}
	case pointer:
		at := p.arguments.Pointer()
		return Value{Whole: at.Address, tag: at.Tag}
	case double:
		p.expectFormat(softfloat.Double)
		return Value{Float: softfloat.Float{Format: softfloat.Double, Low: math.Float64bits(p.arguments.Double())}}
	}
	if target := p.process.Target; target.Arch != abi.OtherArch { // elsewhere the format is a guess
		p.expectFormat(target.LongDouble)
	}
	return Value{Float: p.arguments.LongDouble()}
}

// expectFormat checks the next argument, unless it comes from a va_list, which has no types.
func (p *printer) expectFormat(format softfloat.Format) {
	if call, ok := p.arguments.(*guest.Call); ok {
		call.ExpectFormat(format)
	}
}

func (p *printer) argument(from reference, k kind) Value {
	switch {
	case k.class == nothing:
		return Value{}
	case p.values == nil:
		return p.take(k)
	}
	return p.values[indexOf(from, &p.taken)]
}

// indexOf returns the index of the argument that a reference means.
// A format may mix numbered references with ones to the next argument, and only the latter advance taken.
func indexOf(from reference, taken *int) int {
	if from != nextArgument {
		return int(from) - 1
	}
	*taken++
	return *taken - 1
}

// takeAll takes the arguments ahead of time, since a format that numbers them
// gives their types out of order. One that it skips is taken for an int.
func (p *printer) takeAll(format []byte) {
	kinds := p.kindsIn(format)
	p.values = make([]Value, len(kinds))
	for i := 0; i < len(kinds) && p.err == nil; i++ {
		p.values[i] = p.take(cmp.Or(kinds[i], intKind))
	}
}

// kindsIn returns the type of each argument that a format uses, by its index.
func (p *printer) kindsIn(format []byte) (kinds []kind) {
	taken := 0
	note := func(from reference, k kind) {
		if from != noArgument && k.class != nothing {
			kinds = p.expect(kinds, indexOf(from, &taken), k)
		}
	}
	for _, rest, found := cutLiteral(format); found && p.err == nil; _, rest, found = cutLiteral(rest) {
		var d directive
		var err error
		rest, err = d.parse(rest, p.process.Target)
		if err != nil {
			break // printing stops here too, and says why
		}
		note(d.widthFrom, intKind)
		note(d.precisionFrom, intKind)
		note(d.valueFrom, d.kind())
		p.tick()
	}
	return kinds
}

// expect records one use of an argument. Of several, the widest counts.
func (p *printer) expect(kinds []kind, index int, k kind) []kind {
	if index >= modifier.MaxPosition {
		p.fail(errno.EINVAL)
		return kinds
	}
	kinds = append(kinds, make([]kind, max(index+1-len(kinds), 0))...)
	switch known := kinds[index]; {
	case known.class != nothing && known.isFloat() != k.isFloat():
		p.process.Fault(fault.BadCall, guest.Null,
			"the format takes its argument %d$ both as a floating-point number and as something else", index+1)
	case known.class == nothing, k.size > known.size:
		kinds[index] = k
	}
	return kinds
}
