package compile_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/irrun/irrun/ir"
)

// A generator writes a random module. This file has its types and values, and odd_program_test.go its instructions.
type generator struct {
	*rand.Rand
	globals, body strings.Builder
	values        map[*ir.Type][]string // the results so far, by type
	used          []*ir.Type            // their types, in order
	names         int                   // made so far
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) integer() *ir.Type {
	return ir.IntType(pick(g, 1, 1, 2, 7, 8, 8, 16, 24, 32, 32, 33, 63, 64, 64, 65, 127, 128, 129, 200, 1000))
}

func (g *generator) float() *ir.Type {
	return pick(g, ir.Half, ir.BFloat, ir.Float, ir.Float, ir.Double, ir.Double, ir.X86FP80, ir.FP128)
}

func (g *generator) pointer() *ir.Type { return ir.PointerType(pick[uint32](g, 0, 0, 0, 1)) }

func (g *generator) scalar() *ir.Type { return pick(g, g.integer, g.integer, g.float, g.pointer)() }

func (g *generator) vectorOf(lane *ir.Type) *ir.Type {
	return ir.VectorType(pick[uint64](g, 1, 2, 2, 3, 4, 8, 9, 70), lane)
}

func (g *generator) maybeVector(lane *ir.Type) *ir.Type { return pick(g, lane, lane, g.vectorOf(lane)) }

// like returns a vector of a lane type that is as long as t, or the lane type itself if t is no vector.
func like(t, lane *ir.Type) *ir.Type {
	if t.Kind() == ir.VectorKind {
		return ir.VectorType(t.Len(), lane)
	}
	return lane
}

func (g *generator) anyType() *ir.Type {
	if len(g.used) > 0 && g.IntN(2) == 0 {
		return pick(g, g.used...)
	}
	return g.nested(g.IntN(3))
}

func (g *generator) nested(depth int) *ir.Type {
	if depth == 0 {
		return g.maybeVector(g.scalar())
	}
	if g.IntN(2) == 0 {
		return ir.ArrayType(g.Uint64N(4), g.nested(g.IntN(depth)))
	}
	fields := make([]*ir.Type, g.IntN(4))
	for i := range fields {
		fields[i] = g.nested(g.IntN(depth))
	}
	return ir.StructType(g.IntN(3) == 0, fields...)
}

func (g *generator) typed(t *ir.Type) string { return t.String() + " " + g.value(t) }

// value is an earlier result, a constant, or something that the compiler cannot see through.
func (g *generator) value(t *ir.Type) string {
	switch choice := g.IntN(4); {
	case choice < 2 && len(g.values[t]) > 0:
		return pick(g, g.values[t]...)
	case choice == 2:
		return g.constant(t)
	}
	return g.define(t, "load %v, ptr %s", t, g.global("global %v %s", t, g.constant(t)))
}

func (g *generator) constant(t *ir.Type) string {
	if g.IntN(12) == 0 {
		return pick(g, "zeroinitializer", "undef", "poison")
	}
	switch t.Kind() {
	case ir.IntKind:
		magnitude := g.Int64() >> g.IntN(64)
		number := ir.NewInt(t, magnitude*pick[int64](g, 1, -1))
		return pick(g, ir.Describe(number), "1", "-1", fmt.Sprintf("ptrtoint (ptr @buffer to %v)", t))
	case ir.FloatKind:
		return pick(g, "1.5", "-0.0", "-2.0", "96.0", "0.25", fmt.Sprintf("bitcast (i%d -1 to %v)", t.Bits(), t))
	case ir.PointerKind:
		return pick(g, "null", fmt.Sprintf("inttoptr (i64 ptrtoint (ptr @buffer to i64) to %v)", t))
	}
	members := make([]string, t.Len())
	for i := range members {
		members[i] = t.Member(uint64(i)).String() + " " + g.constant(t.Member(uint64(i)))
	}
	open := t.String()[:1]
	if t.Kind() == ir.StructKind && open == "<" {
		return "<{" + strings.Join(members, ", ") + "}>"
	}
	return open + strings.Join(members, ", ") + map[string]string{"<": ">", "[": "]", "{": "}"}[open]
}

func (g *generator) name() string {
	g.names++
	return fmt.Sprint("v", g.names)
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.body, "  "+format+"\n", args...) }

func (g *generator) global(format string, args ...any) string {
	name := "@" + g.name()
	fmt.Fprintf(&g.globals, "%s = %s\n", name, fmt.Sprintf(format, args...))
	return name
}

// definePrivate writes an instruction whose result is neither shown nor picked as an operand,
// such as an address that depends on the optimiser.
func (g *generator) definePrivate(format string, args ...any) string {
	name := "%" + g.name()
	g.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (g *generator) define(t *ir.Type, format string, args ...any) string {
	name := g.definePrivate(format, args...)
	g.values[t] = append(g.values[t], name)
	g.used = append(g.used, t)
	return name
}
