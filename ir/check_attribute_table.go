package ir

import "strings"

// An attributePlace is a set of the places where attributes are written.
type attributePlace uint8

const (
	onFunction attributePlace = 1 << iota // or on a call
	onParameter
	onResult
	inGroup // with onFunction

	onValue = onParameter | onResult
)

// A typeClass is a set of types, with a name for messages. The "lanes" classes also hold vectors of their types.
type typeClass struct {
	name     string
	contains func(*Type) bool
}

var (
	anyValue     = typeClass{"a value", func(t *Type) bool { return t != Void }}
	oneInteger   = typeClass{"an integer", func(t *Type) bool { return t.kind == IntKind }}
	onePointer   = typeClass{"a pointer", func(t *Type) bool { return t.kind == PointerKind }}
	integerLanes = typeClass{"an integer", func(t *Type) bool { return t.Scalar().kind == IntKind }}
	pointerLanes = typeClass{"a pointer", func(t *Type) bool { return t.Scalar().kind == PointerKind }}
	floatLanes   = typeClass{"a floating-point number", holdsOnlyFloats}
)

// holdsOnlyFloats reports whether a type can have fast-math flags or nofpclass.
func holdsOnlyFloats(t *Type) bool {
	if t.kind == StructKind && t.name == "" && len(t.members) > 0 {
		for _, member := range t.members {
			if member != t.members[0] {
				return false
			}
		}
		return t.members[0].Scalar().kind == FloatKind
	}
	for t.kind == ArrayKind {
		t = t.elem
	}
	return t.Scalar().kind == FloatKind
}

// An attributeRule says where an attribute may stand, and what it takes.
type attributeRule struct {
	names    string // of the attributes that share the rule, with spaces between them
	places   attributePlace
	on       typeClass                // the zero value allows any type
	argument func(text string) *Error // checks what is in parentheses; nil if nothing may be
	optional bool                     // the argument may be left out
	first    release                  // for recent ones, the first that knew it
	last     release                  // for those that have gone
}

func attributeTable() []attributeRule {
	return []attributeRule{
		{places: onFunction, names: `alwaysinline argmemonly builtin cold convergent coro_elide_safe
			coro_only_destroy_when_complete disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable
			inaccessiblemem_or_argmemonly inaccessiblememonly inlinehint jumptable minsize mustprogress naked nobuiltin
			nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate noimplicitfloat noinline nomerge
			nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind
			null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine returns_twice safestack
			sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag
			sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type
			shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp
			willreturn`},
		{places: onFunction, names: "address_safety", last: 3.2},
		{places: onFunction, names: "nooutline", first: nextRelease},
		{places: onFunction, names: "denormal_fpenv", argument: anyArgument, first: nextRelease},
		{places: onFunction, names: "allockind", argument: checkAllocationKind},
		{places: onFunction, names: "allocsize", argument: checkAllocationSize},
		{places: onFunction, names: "memory", argument: checkMemoryEffects, first: 16},
		{places: onFunction, names: "uwtable", argument: checkUnwindTable, optional: true},
		{places: onFunction, names: "vscale_range", argument: checkScaleRange},

		{places: onFunction | onValue, names: "align", argument: anyArgument, on: pointerLanes},
		{places: onFunction | onValue, names: "alignstack", argument: checkStackAlignment},
		{places: onFunction | onParameter, names: "nofree writeonly"},
		{places: onFunction | onParameter, names: "readnone readonly", on: onePointer},
		{places: onFunction | onParameter, names: "preallocated", on: onePointer},

		{places: onValue, names: "inreg noext"},
		{places: onValue, names: "noundef", on: anyValue},
		{places: onValue, names: "signext zeroext", on: oneInteger},
		{places: onValue, names: "noalias nonnull", on: onePointer},
		{places: onValue, names: "dereferenceable dereferenceable_or_null", on: onePointer, argument: checkByteCount},
		{places: onValue, names: "nofpclass", on: floatLanes, argument: checkFloatClasses, first: 17},
		{places: onValue, names: "range", on: integerLanes, argument: checkRangeArgument, first: 19},

		{places: onParameter, names: "immarg returned swiftasync swiftself"},
		{places: onParameter, names: "allocalign", on: oneInteger},
		{places: onParameter, on: onePointer, names: `allocptr byref byval dead_on_unwind elementtype inalloca nest
			nocapture sret swifterror writable`},
		{places: onParameter, names: "dead_on_return", on: onePointer, first: 21},
		{places: onParameter, names: "captures", on: onePointer, argument: checkCaptures, first: 21},
		{places: onParameter, names: "initializes", on: onePointer, argument: checkInitializedRanges, first: 19},
	}
}

func attributeRulesByName() map[string]*attributeRule {
	byName := map[string]*attributeRule{}
	for _, rule := range attributeTable() {
		for name := range strings.FieldsSeq(rule.names) {
			byName[name] = &rule
		}
	}
	return byName
}

// Of each of these sets, a parameter or a result may have only one.
var exclusiveOnValues = [][]string{
	{"byval", "inalloca", "preallocated", "nest", "byref", "sret"},
	{"byval", "inalloca", "preallocated", "nest", "byref", "inreg"},
	{"zeroext", "signext"},
	{"readnone", "readonly", "writeonly"},
	{"inalloca", "readonly"},
	{"sret", "returned"},
	{"writable", "readnone"},
	{"writable", "readonly"},
}

// Of each of these sets, a function or a call may have only one.
var exclusiveOnFunctions = [][]string{
	{"noinline", "alwaysinline"},
	{"optnone", "optsize", "optdebug"},
	{"optnone", "minsize", "optdebug"},
	{"sanitize_realtime", "sanitize_realtime_blocking"},
	{"aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"},
	{"aarch64_new_za", "aarch64_in_za", "aarch64_out_za", "aarch64_inout_za", "aarch64_preserves_za"},
	{"aarch64_new_zt0", "aarch64_in_zt0", "aarch64_out_zt0", "aarch64_inout_zt0", "aarch64_preserves_zt0"},
}

// Only one parameter of a function may have each of these.
var onOneParameter = []string{"nest", "returned", "sret", "swiftself", "swiftasync", "swifterror"}

// checkQuotedAttribute checks the value of a function's attribute, for the few whose values LLVM knows.
func checkQuotedAttribute(a Attribute) *Error {
	what := `a value of "` + a.Name + `"`
	switch a.Name {
	case "frame-pointer":
		return needOneOf(what, a.Value, "all", "non-leaf", "non-leaf-no-reserve", "none", "reserved")
	case "sign-return-address":
		return needOneOf(what, a.Value, "none", "all", "non-leaf")
	case "sign-return-address-key":
		return needOneOf(what, a.Value, "a_key", "b_key")
	case "less-precise-fpmad", "no-infs-fp-math", "no-nans-fp-math", "no-signed-zeros-fp-math", "no-jump-tables",
		"no-inline-line-tables", "profile-sample-accurate", "use-sample-profile", "branch-target-enforcement":
		if a.Value != "" {
			return needOneOf(what, a.Value, "true", "false")
		}
	case "patchable-function-entry", "patchable-function-prefix", "warn-stack-size":
		if _, ok := unsignedList(a.Value, 1); !ok {
			return mistake("'%v' is not %v; it takes an unsigned number", shorten(a.Value), what)
		}
	case "target-features":
		for feature := range strings.SplitSeq(a.Value, ",") {
			if a.Value != "" && !strings.HasPrefix(feature, "+") && !strings.HasPrefix(feature, "-") {
				return mistake(`each of the "target-features" must begin with + or -, but one is '%v'`,
					shorten(feature))
			}
		}
	case "denormal-fp-math", "denormal-fp-math-f32":
		for _, mode := range strings.SplitN(a.Value, ",", 2) {
			if e := needOneOf(what, mode, "ieee", "preserve-sign", "positive-zero", "dynamic"); e != nil && mode != "" {
				return e
			}
		}
	}
	return nil
}
