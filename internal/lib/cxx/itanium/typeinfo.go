package itanium

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// A type is described by an object of one of these classes:
// a vtable pointer, the mangled name, and then what its kind needs.
var (
	typeInfo          = &Class{Name: "std::type_info", Mangled: "St9type_info"}
	fundamentalKind   = kind("__fundamental_type_info", typeInfo)
	functionKind      = kind("__function_type_info", typeInfo)
	classKind         = kind("__class_type_info", typeInfo)
	singleBaseKind    = kind("__si_class_type_info", classKind)
	manyBasesKind     = kind("__vmi_class_type_info", classKind)
	indirectKind      = kind("__pbase_type_info", typeInfo)
	pointerKind       = kind("__pointer_type_info", indirectKind)
	memberPointerKind = kind("__pointer_to_member_type_info", indirectKind)
)

func kind(name string, base *Class) *Class {
	mangled := "N10__cxxabiv1" + strconv.Itoa(len(name)) + name + "E"
	return &Class{Name: "__cxxabiv1::" + name, Mangled: mangled, Base: base}
}

// The words of a description.
const (
	nameWord    = 1
	baseWord    = 2 // of a class with one base
	flagsWord   = 2 // of a pointer, or of a class with many bases
	pointeeWord = 3
	ownerWord   = 4 // of a pointer to a member
)

// The flags of a base, below its offset.
const (
	virtualBase = 1 << iota
	publicBase
	baseOffsetShift = 8
)

// A Base is a public base class.
type Base struct {
	Name      string
	Offset    int // for a virtual base, of the vtable's entry that has its offset
	IsVirtual bool
}

// TypeInfo returns the variable that describes a class.
func TypeInfo(name, mangled string, bases ...Base) *guest.Variable {
	switch {
	case len(bases) == 0:
		return describe(name, mangled, classKind)
	case len(bases) == 1 && bases[0].Offset == 0 && !bases[0].IsVirtual:
		return describe(name, mangled, singleBaseKind, Word{Symbol: "typeinfo for " + bases[0].Name})
	}
	rest := []Word{{Offset: len(bases) << 32}} // a count above the flags, which are only hints
	for _, base := range bases {
		flags := base.Offset<<baseOffsetShift | publicBase
		if base.IsVirtual {
			flags |= virtualBase
		}
		rest = append(rest, Word{Symbol: "typeinfo for " + base.Name}, Word{Offset: flags})
	}
	return describe(name, mangled, manyBasesKind, rest...)
}

// describe returns a type_info of some kind. Rest is its words after the name.
func describe(name, mangled string, of *Class, rest ...Word) *guest.Variable {
	table := Table("typeinfo for "+name, append([]Word{{}, {}}, rest...)...)
	return &guest.Variable{Name: table.Name, Size: table.Size, Init: func(p *guest.Process, at guest.Pointer) {
		table.Init(p, at)
		of.Construct(p, at)
		p.StorePointer(word(p, at, nameWord), p.NewCString("the name of a type", mangled))
	}}
}

// A typeRef is a description in the program's memory.
type typeRef struct {
	p  *guest.Process
	at guest.Pointer
}

func (t typeRef) is(of *Class) bool { return t.p.LoadPointer(t.at).Equal(of.VirtualPointer(t.p)) }

func (t typeRef) refer(index int) typeRef { return typeRef{p: t.p, at: loadWord(t.p, t.at, index)} }

func (t typeRef) mangled() []byte {
	name := loadWord(t.p, t.at, nameWord)
	if t.p.Target.System == abi.Darwin {
		name.Address &^= 1 << 63 // marks a name that is not unique
	}
	return t.p.CString(name)
}

// equals goes by name, except for types that are local to their files.
func (t typeRef) equals(other typeRef) bool {
	if t.at.Equal(other.at) {
		return true
	}
	name := t.mangled()
	if !bytes.Equal(name, other.mangled()) {
		return false
	}
	isLocal := bytes.HasPrefix(name, []byte("*")) || bytes.Contains(name, []byte("_GLOBAL__N"))
	return !isLocal
}

func (t typeRef) String() string {
	mangled := strings.TrimPrefix(string(t.mangled()), "*")
	if name, ok := demangleType(mangled, styleOfNames(t.p)...); ok {
		return name
	}
	return mangled
}

func demangleType(mangled string, style ...demangle.Option) (string, bool) {
	return strings.CutPrefix(declarationOf("_ZTS"+mangled, style...), "typeinfo name for ")
}

// fundamentalTypes has the mangled names of the types that the runtime describes, along with pointers to them.
const fundamentalTypes = "v Dn b w Du Ds Di c a h s t i j l m x y n o f d e g " +
	"Dh DF16_ DF16b DF32_ DF32x DF64_ DF64x DF128_ Df Dd De"

func typeinfoH() guest.Library {
	library := guest.Library{Header: "typeinfo"}
	Define(&library, typeInfo, fundamentalKind, functionKind, classKind, singleBaseKind, manyBasesKind,
		indirectKind, pointerKind, memberPointerKind,
		kind("__array_type_info", typeInfo), kind("__enum_type_info", typeInfo), badCast, badTypeid)
	for mangled := range strings.FieldsSeq(fundamentalTypes) {
		name, _ := demangleType(mangled)
		pointee := Word{Symbol: "typeinfo for " + name}
		library.Variables = append(library.Variables,
			describe(name, mangled, fundamentalKind),
			describe(name+"*", "P"+mangled, pointerKind, Word{}, pointee),
			describe(name+" const*", "PK"+mangled, pointerKind, Word{Offset: constFlag}, pointee))
	}
	library.Functions = append(library.Functions,
		guest.Func3("__dynamic_cast", dynamicCast),
		thrower("__cxa_bad_cast", badCast).Also("std::__throw_bad_cast()"),
		thrower("__cxa_bad_typeid", badTypeid).Also("std::__throw_bad_typeid()"),
	)
	return library
}
