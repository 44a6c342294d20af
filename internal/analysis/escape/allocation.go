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
	// IsPlain means that the call does nothing else, such as copy or free.
	// The [Program] says whether the library would run the program's own allocator.
	IsPlain bool
}

// A Release describes a call that frees a heap block.
type Release struct {
	Family   string
	Argument int  // which holds the block
	IsPlain  bool // as for an Allocation
}

// A signature places an allocator's arguments.
type signature struct {
	Allocation
	factors   []int
	alignment int // -1 if there is none
}

func librarySignature(name string) (signature, bool) {
	plain := func(family string, zeroed bool, alignment int, factors ...int) (signature, bool) {
		return signature{Allocation{Family: family, Zeroed: zeroed, IsPlain: true}, factors, alignment}, true
	}
	switch name {
	case "malloc":
		return plain("malloc", false, -1, 0)
	case "calloc":
		return plain("malloc", true, -1, 0, 1)
	case "aligned_alloc", "memalign":
		return plain("malloc", false, 0, 1)
	case "GC_malloc", "GC_malloc_atomic":
		return plain("GC_malloc", name == "GC_malloc", -1, 0)
	case "realloc":
		return signature{Allocation{Family: "malloc"}, []int{1}, -1}, true
	case "strdup", "strndup":
		return signature{Allocation{Family: "malloc"}, nil, -1}, true
	}
	family := operatorFamilies[name]
	if family == "" || !strings.HasPrefix(name, "_Zn") {
		return signature{}, false
	}
	s, _ := plain(family, false, -1, 0)
	s.Throws = !strings.Contains(name, "nothrow_t")
	if strings.Contains(name, "align_val_t") {
		s.alignment = 1
	}
	return s, true
}

// operatorFamilies has the family of each form of new and delete, apart from the placement forms.
var operatorFamilies = func() map[string]string {
	const aligned, nothrow = "St11align_val_t", "RKSt9nothrow_t"
	families := map[string]string{}
	for _, extras := range []string{"", aligned, nothrow, aligned + nothrow} {
		for _, size := range []string{"", "m", "j", "y"} {
			families["_ZdlPv"+size+extras], families["_ZdaPv"+size+extras] = "new", "new[]"
			if size != "" {
				families["_Znw"+size+extras], families["_Zna"+size+extras] = "new", "new[]"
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

func declaredSignature(call *ir.Instruction) (signature, bool) {
	kinds, family := allocKinds(call)
	s := signature{
		Allocation: Allocation{Family: family, Zeroed: slices.Contains(kinds, "zeroed"), IsPlain: slices.Contains(kinds, "alloc")},
		alignment:  argumentWith(call, "allocalign"),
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
	return -1
}

// isBuiltin reports whether a call may be taken for the library's, as that of a new-expression may.
// A function of the program's own may count its calls, whatever its attributes say.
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
	if !ok || s.alignment >= len(args) || slices.ContainsFunc(s.factors, func(i int) bool { return i < 0 || i >= len(args) }) {
		return Allocation{}, false
	}
	for _, i := range s.factors {
		s.Factors = append(s.Factors, args[i])
	}
	if s.alignment >= 0 {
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
	release := Release{Family: family, Argument: argumentWith(in, "allocptr"), IsPlain: slices.Contains(kinds, "free") && isBuiltin(in)}
	return release, release.Argument >= 0 && (slices.Contains(kinds, "free") || slices.Contains(kinds, "realloc"))
}
