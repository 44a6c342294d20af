package escape_test

import (
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/ir"
)

const prelude = `
@global = global ptr null
declare void @unknown(ptr)
declare void @old(ptr nocapture)
declare void @spares(ptr captures(none)) nofree
declare void @compares(ptr captures(address) nofree)
declare ptr @finds(ptr captures(ret: address, provenance)) memory(argmem: read)
declare ptr @take(i64) allockind("alloc,zeroed") allocsize(0) "alloc-family"="pool"
declare void @give(i32, ptr allocptr) allockind("free") "alloc-family"="pool"
declare void @free(ptr)
declare ptr @realloc(ptr, i64)
declare ptr @strchr(ptr, i32)
declare ptr @_ZnwmPv(i64, ptr)

define ptr @same(ptr %p) { ret ptr %p }
define weak void @replaceable(ptr %p) { ret void }
define void @lanes(<2 x ptr> %v) { store <2 x ptr> %v, ptr @global
  ret void }
define void @ping(ptr %a, ptr %b) { call void @pong(ptr %a, ptr %b)
  ret void }
define void @pong(ptr %a, ptr %b) { call void @free(ptr %b)
  call void @ping(ptr %a, ptr %b)
  ret void }
`

// analyze takes the body of a function @f, with a semicolon for each new line.
func analyze(t *testing.T, body string) (*escape.Analysis, *ir.Module, *ir.Function) {
	t.Helper()
	if !strings.Contains(body, "ret ptr") {
		body += "; ret ptr null"
	}
	text := prelude + "define ptr @f(ptr %p) {\n" + strings.ReplaceAll(body, "; ", "\n") + "\n}"
	m, err := ir.Parse("test.ll", []byte(text))
	if err == nil {
		err = ir.Verify(m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return escape.Analyze(m), m, m.Global("f").(*ir.Function)
}

func spell(verb string, trails ...*escape.Trail) (text string) {
	for _, trail := range trails {
		if trail != nil {
			text += " " + verb
		}
		for _, in := range trail.Instructions() {
			if in.IsCall() {
				text += " " + ir.Describe(in.Callee())
			} else {
				text += " " + in.Op().String()
			}
		}
	}
	return text
}

func TestFlowOfAParameter(t *testing.T) {
	const slot = "%s = alloca ptr; store ptr %p, ptr %s; "
	for body, want := range map[string]string{
		"%v = load i8, ptr %p; store i8 %v, ptr %p; %c = icmp eq ptr %p, null": "",

		"store ptr %p, ptr @global":                                        "captured store",
		"%i = ptrtoint ptr %p to i64":                                      "captured ptrtoint",
		"%q = getelementptr i8, ptr %p, i64 1; ret ptr %q":                 "returned ret",
		"%q = call ptr @same(ptr %p); call void @free(ptr %q)":             "freed @free",
		"%q = call ptr @strchr(ptr %p, i32 0); ret ptr %q":                 "returned ret",
		"%q = call ptr @finds(ptr %p); ret ptr %q":                         "returned ret",
		"%q = call ptr @realloc(ptr %p, i64 1)":                            "freed @realloc",
		"call void @unknown(ptr %p)":                                       "captured @unknown freed @unknown",
		"call void @unknown(ptr byval(i64) %p)":                            "",
		"call void @replaceable(ptr %p)":                                   "captured @replaceable freed @replaceable",
		"call void @old(ptr %p)":                                           "freed @old",
		"call void @spares(ptr %p); call void @compares(ptr %p)":           "",
		"call void @give(i32 0, ptr %p)":                                   "freed @give",
		"call void @ping(ptr %p, ptr null)":                                "",
		"call void @ping(ptr null, ptr %p)":                                "freed @ping @pong @free",
		slot + "%q = load ptr, ptr %s; ret ptr %q":                         "returned ret",
		slot + "store ptr null, ptr %s; %q = load ptr, ptr %s; ret ptr %q": "",
		slot + "call void @spares(ptr %s)":                                 "captured store",
		slot + "%i = load i64, ptr %s":                                     "captured store",

		"%v = getelementptr i8, ptr %p, <2 x i64> zeroinitializer; " +
			"call void @lanes(<2 x ptr> %v)": "captured @lanes store",
	} {
		analysis, _, f := analyze(t, body)
		flow := analysis.Of(f.Params()[0])
		got := spell("captured", flow.Captured) + spell("returned", flow.Returned) + spell("freed", flow.Freed...)
		if strings.TrimSpace(got) != want {
			t.Errorf("%s\ngot %q, want %q", body, got, want)
		}
	}
}

func TestEffectsOfAnInstruction(t *testing.T) {
	for body, want := range map[string][2]bool{
		"store i8 0, ptr %p":                    {false, false},
		"%q = call ptr @same(ptr %p)":           {false, false},
		"%q = call ptr @finds(ptr %p)":          {false, false},
		"%q = call ptr @take(i64 1)":            {true, false},
		"call void @spares(ptr %p)":             {true, false},
		"call void @ping(ptr %p, ptr %p)":       {false, true},
		"%q = call ptr @realloc(ptr %p, i64 1)": {true, true},
		"call void %p()":                        {true, true},
	} {
		analysis, _, f := analyze(t, body)
		in := f.Blocks()[0].Instructions()[0]
		if got := [2]bool{analysis.MayAllocate(in), analysis.MayFree(in)}; got != want {
			t.Errorf("%s: may allocate and free are %v, want %v", body, got, want)
		}
	}
}

func TestAllocationsAreKnownByTheirAttributes(t *testing.T) {
	_, _, f := analyze(t, "%q = call ptr @take(i64 9); %r = call ptr @_ZnwmPv(i64 9, ptr %q)")
	body := f.Blocks()[0].Instructions()
	got, ok := escape.AllocationOf(body[0])
	if !ok || got.Family != "pool" || !got.Zeroed || got.Factors[0] != ir.NewInt(ir.I64, 9) {
		t.Errorf("AllocationOf(@take) = %+v, %v", got, ok)
	}
	if _, ok := escape.AllocationOf(body[1]); ok {
		t.Error("placement new counts as an allocation")
	}
}

func TestRecursion(t *testing.T) {
	analysis, m, _ := analyze(t, "call void %p()")
	for name, want := range map[string]bool{"ping": true, "pong": true, "same": false, "f": true} {
		if got := analysis.IsRecursive(m.Global(name).(*ir.Function)); got != want {
			t.Errorf("IsRecursive(@%s) = %v", name, got)
		}
	}
}
