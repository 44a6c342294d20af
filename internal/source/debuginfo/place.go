package debuginfo

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/ir"
)

// A Place is a variable or a part of one, as the source would spell it.
type Place struct {
	Name string // such as "pupils[i].name" or "node->keys"; empty if it is not known
	// HasNextMember is set for a member that is known not to be the last of its struct.
	HasNextMember bool

	typ     *Type
	indexed int // how many of the type's dimensions the name has subscripts for
}

// ElementPointer takes apart a getelementptr, be it an instruction or a constant. Any other value has no operands.
func ElementPointer(value ir.Value) (elem *ir.Type, operands []ir.Value) {
	switch gep := value.(type) {
	case *ir.Instruction:
		if gep.Op() == ir.GetElementPtr {
			return gep.ElemType(), gep.Operands()
		}
	case *ir.Composite:
		if gep.Op() == ir.GetElementPtr {
			for _, operand := range gep.Operands() {
				operands = append(operands, operand)
			}
			return gep.ElemType(), operands
		}
	}
	return nil, nil
}

// PlaceOf works out what a pointer leads to from the instructions that compute it, which must be unoptimised.
// A value starts where its first member does, so the size says which is meant: an array of that size,
// or the outermost value if it is 0.
func PlaceOf(f *ir.Function, layout *ir.Layout, pointer ir.Value, size uint64) Place {
	finder := placeFinder{layout: layout, locals: Locals(f), budget: 64}
	finder.addReturnedVariable(f)
	place := finder.find(pointer)
	if size != 0 {
		place = place.narrowed(size, Array)
	}
	return place
}

// ScalarAt is PlaceOf for a pointer to a number or a pointer of some size.
func ScalarAt(f *ir.Function, layout *ir.Layout, pointer ir.Value, size uint64) Place {
	place := PlaceOf(f, layout, pointer, 0)
	for _, kind := range [...]Kind{Base, Pointer, Enum} {
		if scalar := place.narrowed(size, kind); scalar.Name != "" {
			return scalar
		}
	}
	return Place{}
}

// Type returns the type of a place that is no row of an array.
func (p Place) Type() *Type { return p.typ }

type placeFinder struct {
	layout *ir.Layout
	locals map[ir.Value]Variable
	budget int // of values to visit
}

// addReturnedVariable adds the variable that a function builds in the place of its result.
// clang declares that one through a local which holds its address.
func (f *placeFinder) addReturnedVariable(function *ir.Function) {
	if len(function.Params()) == 0 || !function.Attributes().Param(0).Has("sret") {
		return
	}
	for in := range function.Instructions() {
		for _, record := range in.Records() {
			if record.Kind != "declare" || len(record.Args) <= expressionArg {
				continue
			}
			if holder, loads := meaningOf(record); loads == 2 && isStoredIn(function.Params()[0], holder) {
				f.locals[function.Params()[0]] = variableOf(asNode(record.Args[variableArg]))
			}
		}
	}
}

func isStoredIn(param *ir.Param, holder ir.Value) bool {
	alloca, isInstruction := holder.(*ir.Instruction)
	return isInstruction && slices.ContainsFunc(alloca.Uses(), func(use ir.Use) bool {
		store := use.User.(*ir.Instruction)
		return store.Op() == ir.Store && store.Operand(0) == param
	})
}

func (f *placeFinder) find(pointer ir.Value) Place {
	f.budget--
	if f.budget < 0 {
		return Place{}
	}
	if variable, isKnown := f.locals[pointer]; isKnown {
		return Place{Name: variable.Name, typ: variable.Type}
	}
	if elem, operands := ElementPointer(pointer); len(operands) >= 2 {
		return f.follow(elem, operands)
	}
	switch value := pointer.(type) {
	case *ir.Variable:
		variable, _ := Global(value)
		return Place{Name: variable.Name, typ: variable.Type}
	case *ir.Instruction:
		if value.Op() == ir.Load {
			return f.find(value.Operand(0)).target()
		}
		if value.IsCall() {
			return f.elementReturnedBy(value)
		}
	}
	return Place{}
}

// elementReturnedBy spells a call of a class's operator[].
func (f *placeFinder) elementReturnedBy(call *ir.Instruction) Place {
	callee, isDirect := call.Callee().(*ir.Function)
	if !isDirect || len(call.Args()) != 2 {
		return Place{}
	}
	subprogram := callee.Attachments().Find("dbg")
	if nameOf(subprogram) != "operator[]" {
		return Place{}
	}
	container := f.find(call.Args()[0])
	if container.Name == "" {
		return Place{}
	}
	reference := typeOf(subprogram.Field("type")).Elem()
	return Place{Name: container.operand() + f.subscript(call.Args()[1]), typ: reference}.target()
}

// target returns what a pointer or a reference leads to.
func (p Place) target() Place {
	t := p.typ.Underlying()
	switch kind := t.Kind(); {
	case p.Name == "":
	case kind == Pointer:
		return Place{Name: "*" + p.Name, typ: t.Elem()}
	case kind == Reference, kind == RvalueReference:
		return Place{Name: p.Name, typ: t.Elem()}
	}
	return Place{}
}

// operand spells the place so that a subscript or a dot can follow.
func (p Place) operand() string {
	if strings.HasPrefix(p.Name, "*") {
		return "(" + p.Name + ")"
	}
	return p.Name
}

func (f *placeFinder) follow(t *ir.Type, operands []ir.Value) Place {
	place := f.find(operands[0])
	first, isNumber := operands[1].(ir.ConstInt)
	if isArithmetic := len(operands) == 2 || !isNumber || first.Uint64() != 0; isArithmetic {
		if pointer, isTarget := strings.CutPrefix(place.Name, "*"); isTarget {
			place.Name = Place{Name: pointer}.operand() + f.subscript(operands[1])
		} else if array, isDecayed := strings.CutSuffix(place.Name, "[0]"); isDecayed {
			place.Name = array + f.subscript(operands[1])
		} else {
			return Place{}
		}
	}
	for _, index := range operands[2:] {
		number, isNumber := index.(ir.ConstInt)
		switch {
		case t.Kind() == ir.ArrayKind:
			place = place.narrowed(f.layout.SizeOf(t), Array).element(f.subscript(index))
			t = t.Elem()
		case t.Kind() == ir.StructKind && isNumber:
			offset := f.layout.OffsetOf(t, number.Uint64())
			place = place.narrowed(f.layout.SizeOf(t), Struct).memberAt(offset)
			t = t.Member(number.Uint64())
		default:
			return Place{}
		}
	}
	return place
}

// subscript spells an index that is a number or a variable, and leaves any other out.
func (f *placeFinder) subscript(index ir.Value) string {
	if in, ok := index.(*ir.Instruction); ok && in.Op().IsCast() {
		index = in.Operand(0)
	}
	var text string
	switch value := index.(type) {
	case ir.ConstInt:
		text = strconv.FormatInt(value.Int64(), 10)
	case *ir.Instruction:
		if value.Op() == ir.Load {
			text = f.find(value.Operand(0)).Name
		}
	}
	return "[" + cmp.Or(text, "...") + "]"
}

func (p Place) kind() Kind {
	kind := p.typ.Underlying().Kind()
	if kind == Class {
		return Struct
	}
	return kind
}

func (p Place) size() uint64 {
	t := p.typ.Underlying()
	size := t.Size()
	for _, length := range t.Dimensions()[:p.indexed] {
		size /= uint64(max(length, 1))
	}
	return size
}

// narrowed goes down through first members until it comes to a value of some size and kind.
func (p Place) narrowed(size uint64, kind Kind) Place {
	for range maxPathDepth {
		switch own := p.kind(); {
		case p.Name == "":
			return Place{}
		case own == kind && (p.size() == size || p.size() == 0):
			return p
		case own == Array:
			p = p.element("[0]")
		default:
			p = p.memberAt(0)
		}
	}
	return Place{}
}

func (p Place) element(subscript string) Place {
	if p.Name == "" {
		return Place{}
	}
	array := p.typ.Underlying()
	if p.indexed+1 < len(array.Dimensions()) {
		return Place{Name: p.operand() + subscript, typ: array, indexed: p.indexed + 1}
	}
	return Place{Name: p.operand() + subscript, typ: array.Elem()}
}

// memberAt returns the member or base that starts at an offset. Nothing tells which member of a union is meant.
func (p Place) memberAt(offset uint64) Place {
	if p.Name == "" || p.kind() != Struct {
		return Place{}
	}
	t := p.typ.Underlying()
	members := t.Members()
	for i, member := range append(members, t.Bases()...) {
		if member.BitOffset != 8*offset || member.BitField || member.Virtual {
			continue
		}
		return Place{Name: p.selecting(member.Name), HasNextMember: i+1 < len(members), typ: member.Type}
	}
	return Place{}
}

// selecting spells a member. A base and an anonymous struct have no name, and add nothing.
func (p Place) selecting(member string) string {
	pointer, isTarget := strings.CutPrefix(p.Name, "*")
	switch {
	case member == "":
		return p.Name
	case p.Name == "*this":
		return member
	case isTarget:
		return Place{Name: pointer}.operand() + "->" + member
	}
	return p.Name + "." + member
}
