package shape

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/support/arith"
	"github.com/irrun/irrun/internal/support/softfloat"
	"github.com/irrun/irrun/ir"
)

// A valuePrinter prints IR values.
type valuePrinter struct {
	layout  *ir.Layout
	pointer func(memory.Pointer) string
}

// SpellAddress prints a pointer as a number.
func SpellAddress(p memory.Pointer) string {
	if p == 0 {
		return "null"
	}
	return fmt.Sprintf("%#x", uint64(p))
}

// The most members that are shown of one aggregate, and of a value as a whole.
const maxValueMembers, maxValueParts = 200, 10_000

// FormatValue prints an IR value from the words that hold it as memory would.
func FormatValue(layout *ir.Layout, t *ir.Type, words []uint64, pointer func(memory.Pointer) string) string {
	return valuePrinter{layout, pointer}.formatPart(t, words, new(maxValueParts))
}

func (f valuePrinter) formatPart(t *ir.Type, words []uint64, partsLeft *int) string {
	*partsLeft--
	switch t.Kind() {
	case ir.IntKind:
		value := make([]uint64, arith.Words(t.Bits()))
		if arith.FromBig(value, arith.ToBig(words), t.Bits()); t == ir.I1 {
			return strconv.FormatBool(value[0] != 0)
		}
		return arith.ToSignedBig(value, t.Bits()).String()
	case ir.FloatKind:
		return formatFloatWords(t, words)
	case ir.PointerKind:
		return f.pointer(memory.Pointer(words[0]))
	case ir.VectorKind, ir.ArrayKind, ir.StructKind:
		return f.formatMembers(t, words, partsLeft)
	}
	return ""
}

func formatFloatWords(t *ir.Type, words []uint64) string {
	var encoding [2]uint64
	copy(encoding[:], words)
	value := softfloat.Float{Format: link.FormatOf(t), Low: encoding[0], High: encoding[1]}
	if value.IsNaN() {
		return "nan"
	}
	return strings.ToLower(value.Big().Text('g', -1))
}

func (f valuePrinter) formatMembers(t *ir.Type, words []uint64, partsLeft *int) string {
	layout, whole := f.layout, arith.ToBig(words)
	var members []string
	for i := uint64(0); i < min(t.Len(), maxValueMembers) && *partsLeft > 0; i++ {
		member, start := t.Member(i), i*layout.BitsOf(t.Scalar())
		bits := layout.BitsOf(member)
		if t.IsAggregate() {
			start, bits = 8*layout.OffsetOf(t, i), 8*layout.StoreSize(member)
		}
		part := make([]uint64, arith.Words(int(bits)))
		arith.FromBig(part, new(big.Int).Rsh(whole, uint(start)), int(bits))
		members = append(members, f.formatPart(member, part, partsLeft))
	}
	if t.Len() > uint64(len(members)) {
		members = append(members, "...")
	}
	brackets := map[ir.TypeKind]string{ir.VectorKind: "<%s>", ir.ArrayKind: "[%s]", ir.StructKind: "{ %s }"}
	return fmt.Sprintf(brackets[t.Kind()], strings.Join(members, ", "))
}
