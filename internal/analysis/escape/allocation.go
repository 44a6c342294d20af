package escape

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/ir"
)

// An Allocation describes a call that returns a new heap block.
type Allocation struct {
	// Family is "malloc", "new", "new[]", "GC_malloc", or what the alloc-family attribute says.
	Family string
	// Factors multiply to the size in bytes. There are none if the arguments do not give it.
	Factors []ir.Value
	// Alignment is the argument that asks for one, or nil.
	Alignment ir.Value
	Zeroed    bool
	Throws    bool // rather than return null
	// IsPlain means that the call does nothing but allocate: it does not copy or free, as realloc does.
	// Whether the library would run the program's own allocator is for the [Program] to say.
	IsPlain bool
}

// A Release describes a call that frees a heap block.
type Release struct {
	Family   string
	Argument int  // the index of the one that points to the block
	IsPlain  bool // as for an Allocation
}

// A signature says which of an allocator's arguments give the size and the alignment, by their indexes.
type signature struct {
	Allocation
	factors   []int
	alignment int
}

// noArgument is the index of an argument that a function does not have.
const noArgument = -1

func librarySignature(name string) (signature, bool) {
	s := signature{Allocation: Allocation{Family: "malloc", IsPlain: true}, alignment: noArgument}
	switch name {
	case "malloc":
		s.factors = []int{0}
	case "calloc":
		s.factors = []int{0, 1}
		s.Zeroed = true
	case "aligned_alloc", "memalign":
		s.alignment = 0
		s.factors = []int{1}
	case "GC_malloc", "GC_malloc_atomic":
		s.Family = "GC_malloc"
		s.factors = []int{0}
		s.Zeroed = name == "GC_malloc"
	case "realloc":
		s.factors = []int{1}
		s.IsPlain = false
	case "strdup", "strndup":
		s.IsPlain = false
	default:
		return operatorNewSignature(name)
	}
	return s, true
}

func operatorNewSignature(name string) (signature, bool) {
	family := operatorFamilies[name]
	if family == "" || !strings.HasPrefix(name, "_Zn") {
		return signature{}, false
	}
	s := signature{
		Allocation: Allocation{Family: family, IsPlain: true, Throws: !strings.Contains(name, "nothrow_t")},
		factors:    []int{0},
		alignment:  noArgument,
	}
	if strings.Contains(name, "align_val_t") {
		s.alignment = 1
	}
	return s, true
}

// operatorFamilies has the family of each mangled form of new and delete, apart from the placement forms.
var operatorFamilies = func() map[string]string {
	const aligned, nothrow = "St11align_val_t", "RKSt9nothrow_t"
	families := map[string]string{}
	for _, extras := range []string{"", aligned, nothrow, aligned + nothrow} {
		for _, size := range []string{"", "m", "j", "y"} { // no size, or size_t as each target mangles it
			families["_ZdlPv"+size+extras] = "new"
			families["_ZdaPv"+size+extras] = "new[]"
			if size != "" {
				families["_Znw"+size+extras] = "new"
				families["_Zna"+size+extras] = "new[]"
			}
		}
	}
	return families
}()

var mallocAndKin = strings.Fields(`malloc calloc realloc reallocarray free free_sized free_aligned_sized
	aligned_alloc memalign posix_memalign valloc pvalloc`)

// familyServedBy returns the family whose blocks a program takes over by defining a name, or "".
func familyServedBy(name string) string {
	if slices.Contains(mallocAndKin, name) {
		return "malloc"
	}
	return operatorFamilies[name]
}

// declaredSignature reads the attributes allockind, allocsize and allocalign.
func declaredSignature(call *ir.Instruction) (signature, bool) {
	kinds, family := allocKinds(call)
	s := signature{
		Allocation: Allocation{
			Family:  family,
			Zeroed:  slices.Contains(kinds, "zeroed"),
			IsPlain: slices.Contains(kinds, "alloc"),
		},
		alignment: argumentWith(call, "allocalign"),
	}
	if size, ok := functionAttributes(call).Find("allocsize"); ok {
		for field := range strings.SplitSeq(size.Value, ",") {
			index, err := strconv.Atoi(strings.TrimSpace(field))
			if err != nil {
				return signature{}, false
			}
			s.factors = append(s.factors, index)
		}
	}
	return s, s.IsPlain || slices.Contains(kinds, "realloc")
}

func allocKinds(call *ir.Instruction) (kinds []string, family string) {
	attributes := functionAttributes(call)
	kind, ok := attributes.Find("allockind")
	if !ok {
		return nil, ""
	}
	named, _ := attributes.Find("alloc-family")
	return strings.Split(strings.Trim(kind.Value, `"`), ","), named.Value
}

func argumentWith(call *ir.Instruction, attribute string) int {
	for i := range call.Args() {
		if argumentAttributes(call, i).Has(attribute) {
			return i
		}
	}
	return noArgument
}

// isBuiltin reports whether a call may be assumed to do only what the library's function does. That holds for the call
// of a new-expression, which is marked builtin, but not for a direct call of operator new, which is nobuiltin.
// It never holds for a function that the program defines, since that may count its calls.
func isBuiltin(call *ir.Instruction) bool {
	if declaredName(call) == "" {
		return false
	}
	return call.Attributes().Function.Has("builtin") || !functionAttributes(call).Has("nobuiltin")
}

// AllocationOf recognises a call to one of the library's allocators, or to a function marked allockind.
func AllocationOf(in *ir.Instruction) (Allocation, bool) {
	if !in.IsCall() || in.Type() != ir.Ptr {
		return Allocation{}, false
	}
	s, ok := librarySignature(declaredName(in))
	if !ok {
		s, ok = declaredSignature(in)
	}
	args := in.Args()
	isMissing := func(index int) bool { return index < 0 || index >= len(args) }
	if !ok || s.alignment >= len(args) || slices.ContainsFunc(s.factors, isMissing) {
		return Allocation{}, false
	}
	for _, i := range s.factors {
		s.Factors = append(s.Factors, args[i])
	}
	if s.alignment != noArgument {
		s.Alignment = args[s.alignment]
	}
	s.IsPlain = s.IsPlain && isBuiltin(in)
	return s.Allocation, true
}

// ReleaseOf recognises a call to free, realloc or operator delete, or to a function marked allockind.
func ReleaseOf(in *ir.Instruction) (Release, bool) {
	if !in.IsCall() || len(in.Args()) == 0 {
		return Release{}, false
	}
	name := declaredName(in)
	switch family := operatorFamilies[name]; {
	case name == "free" || name == "realloc":
		return Release{Family: "malloc", IsPlain: name == "free" && isBuiltin(in)}, true
	case name == "GC_free":
		return Release{Family: "GC_malloc", IsPlain: true}, true
	case family != "" && strings.HasPrefix(name, "_Zd"):
		return Release{Family: family, IsPlain: isBuiltin(in)}, true
	}
	kinds, family := allocKinds(in)
	if kinds == nil {
		return Release{}, false
	}
	isFree := slices.Contains(kinds, "free")
	release := Release{Family: family, Argument: argumentWith(in, "allocptr"), IsPlain: isFree && isBuiltin(in)}
	return release, release.Argument != noArgument && (isFree || slices.Contains(kinds, "realloc"))
}
