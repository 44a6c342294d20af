package itanium

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A Class is a polymorphic class with at most one base, whose first virtual function
// is its destructor. One with more to it is put together from [Table] and [TypeInfo].
type Class struct {
	Name    string // such as "std::bad_alloc"
	Mangled string // such as "St9bad_alloc"
	Own     string // what its constructors are called, if Name is a typedef: "basic_ios"
	Base    *Class
	Size    uint64 // needed only if the library itself allocates one
	// Destroy does the class's own part of its destructor, if it has any.
	Destroy func(p *guest.Process, this guest.Pointer)
	// Virtuals has the functions that it overrides, and those that it adds, in the order of their
	// declaration. Each is named without the class, as in "what() const". A pure one has no Run.
	Virtuals []guest.Function
	// MoreVtables follows its vtable, for the further bases that no cast or destructor needs to know of.
	MoreVtables []Word
}

// Define adds classes to a library: of each, the type information, vtable, destructors and virtual functions.
func Define(library *guest.Library, classes ...*Class) {
	for _, c := range classes {
		var bases []Base
		if c.Base != nil {
			bases = []Base{{Name: c.Base.Name}}
		}
		library.Variables = append(library.Variables, TypeInfo(c.Name, c.Mangled, bases...), c.vtable())
		library.Functions = append(library.Functions,
			guest.Func1(c.destructor(), c.destruct),
			guest.Proc1(c.destructor()+Deleting, c.delete))
		for _, virtual := range c.Virtuals {
			if virtual.Run != nil {
				virtual.Name = c.Name + "::" + virtual.Name
				library.Functions = append(library.Functions, virtual)
			}
		}
	}
}

// addressPointWord is the word of a vtable that objects point at, after the offset to top and the type information.
const addressPointWord = 2

func (c *Class) vtable() *guest.Variable {
	words := []Word{
		{Offset: 0}, // to top
		{Symbol: c.typeInfoName()},
		{Symbol: c.destructor()},
		{Symbol: c.destructor() + Deleting},
	}
	for _, each := range c.slots() {
		words = append(words, Word{Symbol: each.row})
	}
	return Table("vtable for "+c.Name, append(words, c.MoreVtables...)...)
}

func (c *Class) typeInfoName() string { return "typeinfo for " + c.Name }

// unqualified returns the name that a constructor has.
func (c *Class) unqualified() string {
	name := cmp.Or(c.Own, c.Name)
	if strings.HasSuffix(name, ">") {
		name, _, _ = strings.Cut(name, "<")
	}
	return name[strings.LastIndexByte(name, ':')+1:]
}

func (c *Class) destructor() string { return c.Name + "::~" + c.unqualified() + "()" }

// Constructor returns the name of the constructor that has these parameters.
func (c *Class) Constructor(parameters string) string {
	return c.Name + "::" + c.unqualified() + "(" + parameters + ")"
}

// A slot is an entry of a vtable: a virtual function's name without its class, and the row that serves it.
type slot struct{ method, row string }

// slots returns the entries after the destructors, where an overrider takes the place of its base's function.
func (c *Class) slots() (slots []slot) {
	if c.Base != nil {
		slots = c.Base.slots()
	}
	for _, virtual := range c.Virtuals {
		own := slot{method: virtual.Name, row: c.Name + "::" + virtual.Name}
		if virtual.Run == nil {
			own.row = "__cxa_pure_virtual"
		}
		if i := slices.IndexFunc(slots, func(each slot) bool { return each.method == own.method }); i >= 0 {
			slots[i] = own
		} else {
			slots = append(slots, own)
		}
	}
	return slots
}

// VirtualPointer returns what the first word of an object of just this class holds.
func (c *Class) VirtualPointer(p *guest.Process) guest.Pointer {
	return word(p, p.Symbol("vtable for "+c.Name), addressPointWord)
}

// Construct makes an object one of this class, and leaves its fields to the caller.
func (c *Class) Construct(p *guest.Process, this guest.Pointer) {
	p.StorePointer(this, c.VirtualPointer(p))
}

// destruct runs the destructor of the class and those of its bases. It returns this, as Apple's ARM ABI expects.
func (c *Class) destruct(p *guest.Process, this guest.Pointer) guest.Pointer {
	for each := c; each != nil; each = each.Base {
		if each.Destroy != nil {
			each.Destroy(p, this)
		}
	}
	return this
}

func (c *Class) delete(p *guest.Process, this guest.Pointer) {
	c.destruct(p, this)
	Delete(p, this)
}

// The slots that every [Class] begins with.
const (
	_ = iota // the destructor
	DeletingSlot
	FirstVirtualSlot
)

// Virtual returns the function in a slot of an object's vtable.
func Virtual(p *guest.Process, object guest.Pointer, slot int) guest.Pointer {
	return loadWord(p, p.LoadPointer(object), slot)
}

// CallVirtual calls a virtual function that takes integers and pointers.
func CallVirtual(p *guest.Process, object guest.Pointer, slot int, args ...guest.Word) guest.Word {
	return p.Call(Virtual(p, object, slot), append([]guest.Word{object.Word()}, args...)...)
}

// AskVirtual is CallVirtual for a result that decides something, and so must be defined.
func AskVirtual(p *guest.Process, object guest.Pointer, slot int, args ...guest.Word) guest.Word {
	return p.Ask(Virtual(p, object, slot), append([]guest.Word{object.Word()}, args...)...)
}

// A Word is an entry of a [Table]: the address of Symbol plus Offset, or just Offset if there is no symbol.
type Word struct {
	Symbol string
	Offset int
}

// Table returns a variable made of pointer-sized words, such as a vtable or a VTT.
func Table(name string, words ...Word) *guest.Variable {
	return &guest.Variable{
		Name: name,
		Size: func(t *abi.Target) int { return len(words) * t.PointerSize },
		Init: func(p *guest.Process, at guest.Pointer) {
			for i, each := range words {
				var address guest.Pointer
				if each.Symbol != "" {
					address = p.Symbol(each.Symbol)
				}
				p.StorePointer(word(p, at, i), address.Plus(each.Offset))
			}
		},
	}
}
