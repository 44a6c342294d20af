package debuginfo_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/analysis/annotate"
	"github.com/irrun/irrun/internal/analysis/opt"
	"github.com/irrun/irrun/internal/debug/inspector"
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/source/debuginfo"
	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/internal/teach/page"
	"github.com/irrun/irrun/internal/teach/trace"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/repl"
	"github.com/irrun/irrun/vm"
)

// FuzzReaders takes whatever the verifier accepts through all that reads its debug info.
func FuzzReaders(f *testing.F) {
	for _, pattern := range []string{
		"internal/source/debuginfo/testdata/hostile/*.ll",
		"examples/lessons/*.ll", "repl/testdata/*.ll", "tests/opt/*.ll",
	} {
		paths, _ := filepath.Glob("../../../" + pattern)
		for i, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(string(text), uint64(0))
			f.Add(string(text), uint64(i+7))
		}
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		text = testtool.Mutate(text, seed, func(text string) bool { return verified(text) != nil })
		text = withOddFields(text, seed)
		if verified(text) == nil {
			return
		}
		defer func() {
			if t.Failed() {
				t.Logf("the module:\n%s", text)
			}
		}()
		limits := vm.Options{MaxSteps: 5000, MaxHeap: 1 << 20, MaxStack: 1 << 20, Collect: seed&1 != 0}
		traceSome(t, verified(text), limits, int(seed>>1%4))
		debugSome(t, verified(text), limits)
		explainAndOptimise(t, verified(text))
	})
}

func verified(text string) *ir.Module {
	if module, err := ir.Parse("fuzzed.ll", []byte(text)); err == nil && ir.Verify(module) == nil {
		return module
	}
	return nil
}

var (
	metadataField = regexp.MustCompile(`\b(\w+): (!\d+|-?\d+|DW_\w+|"[^"]*")`)
	oddValues     = strings.Fields(`null 0 1 7 65 -1 4294967296 9223372036854775807 18446744073709551615
		"" !{} !{null} true DW_TAG_array_type DW_TAG_union_type DW_TAG_reference_type
		DW_TAG_enumeration_type DW_TAG_inheritance DW_ATE_float`)
)

// withOddFields edits a few fields of the metadata. It hides one by renaming it, gives it an odd value,
// or gives it the value of another field, which makes cycles.
func withOddFields(text string, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 1))
	all := metadataField.FindAllStringSubmatch(text, -1)
	edited := metadataField.ReplaceAllStringFunc(text, func(field string) string {
		if random.IntN(len(all)) >= int(seed%11) {
			return field
		}
		name, value, _ := strings.Cut(field, ": ")
		switch random.IntN(5) {
		case 0:
			return "un" + field
		case 1, 2:
			return name + ": " + oddValues[random.IntN(len(oddValues))]
		}
		for range 20 {
			if other := all[random.IntN(len(all))][2]; other[0] == value[0] {
				return name + ": " + other
			}
		}
		return field
	})
	if verified(edited) == nil {
		return text
	}
	return edited
}

func refuseBugs(t *testing.T, said string) {
	t.Helper()
	if _, bug, ok := strings.Cut(said, "bug in irrun"); ok {
		t.Error("a bug in irrun" + bug)
	}
}

func traceSome(t *testing.T, module *ir.Module, limits vm.Options, from int) {
	sources := &report.Printer{MayRead: func(string) bool { return false }}
	options := trace.Options{Machine: limits, From: from, Steps: 300, Sources: sources}
	recorded, err := trace.Record(t.Context(), inspector.Subject{Module: module}, options)
	if err != nil {
		refuseBugs(t, err.Error())
		return
	}
	refuseBugs(t, recorded.End.Report)
	if err := page.Write(io.Discard, recorded); err != nil {
		t.Error(err)
	}
}

func debugSome(t *testing.T, module *ir.Module, limits vm.Options) {
	const look = ":locals\n:stack\n:heap\n:leaks\n:backtrace\n:list\n" +
		":print *v\n:print *head\n:print v[1]\n:watch v\n:watch #1\n"
	const script = ":start\n" + look + ":step\n" + look + ":stepi 40\n" + look + ":break 6\n:continue\n:back\n" + look
	var said strings.Builder
	err := repl.Run(repl.Options{
		In:  strings.NewReader(script),
		Out: &said, Err: &said, Machine: limits, Files: []string{"fuzzed.ll"},
		Load: func(context.Context, []string) (*ir.Module, error) { return module, nil },
	})
	refuseBugs(t, said.String())
	if err != nil && !errors.Is(err, repl.ErrLineFailed) {
		t.Error(err)
	}
}

func explainAndOptimise(t *testing.T, module *ir.Module) {
	noLines := func(debuginfo.Location) []string { return nil }
	annotated := annotate.Module(module, annotate.Options{StackLimit: opt.DefaultStackLimit, Lines: noLines})
	if verified(annotated) == nil {
		t.Errorf("with its comments it is not valid:\n%s", annotated)
	}
	if _, err := opt.Run(module, opt.Passes(), opt.DefaultStackLimit); err != nil {
		t.Error(err)
	} else if text := module.String(); verified(text) == nil {
		t.Errorf("optimised, it is not valid:\n%s", text)
	}
}
