package compile_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/irrun/irrun/heap"
	"github.com/irrun/irrun/internal/engine/native"
	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

// FuzzRun wants no panic and no hang from whatever the verifier accepts.
func FuzzRun(f *testing.F) {
	for _, pattern := range []string{
		"tests/ir/*.ll", "tests/limits/*.ll", "tests/opt/*.ll", "ir/testdata/syntax/*.ll",
		"examples/lessons/*.ll", "internal/engine/compile/testdata/*.ll",
	} {
		paths, _ := filepath.Glob("../../../" + pattern)
		for i, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(string(text), uint64(i), uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64, mode uint8) {
		text = testtool.Mutate(text, seed, func(text string) bool { return verified(text) != nil })
		if module := verified(text); module != nil {
			defer showOnFailure(t, text)
			runEachFunction(t, module, mode, 6)
		}
	})
}

// FuzzOddTypes runs modules that mix types as no compiler would.
// It wants the same output with and without optimisations.
func FuzzOddTypes(f *testing.F) {
	for seed := range uint64(300) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		text := oddProgram(seed)
		defer showOnFailure(t, text)
		module, err := ir.Parse("odd.ll", []byte(text))
		if err == nil {
			err = ir.Verify(module)
		}
		if err != nil {
			t.Fatal(err)
		}
		mode := uint8(seed) &^ unoptimized
		plain, fast := runEachFunction(t, module, mode|unoptimized, 0), runEachFunction(t, module, mode, 0)
		if plain != fast && !strings.Contains(plain+fast, "LimitError") { // the two count steps differently
			t.Errorf("unoptimized:\n%s\noptimized:\n%s", plain, fast)
		}
	})
}

func showOnFailure(t *testing.T, text string) {
	if t.Failed() {
		t.Logf("the module:\n%s", text)
	}
}

func verified(text string) *ir.Module {
	if module, err := ir.Parse("fuzzed.ll", []byte(text)); err == nil && ir.Verify(module) == nil {
		return module
	}
	return nil
}

// The bits of a mode.
const (
	unoptimized = 1 << iota
	collect
	stressOrArena // with collect, collect at every chance; without, allocate from an arena
)

// runEachFunction runs main and the first few other functions, and returns what they print and how they end.
func runEachFunction(t *testing.T, module *ir.Module, mode uint8, others int) string {
	program, err := vm.Compile(module, vm.CompileOptions{Unoptimized: mode&unoptimized != 0})
	if err != nil {
		return outcomeOf(t, err)
	}
	outcome := outcomeOf(t, program.Dump(io.Discard))
	for _, global := range module.Globals() {
		function, ok := global.(*ir.Function)
		if !ok || function.IsDeclaration() {
			continue
		}
		others--
		if others >= 0 || function.Name() == "main" {
			outcome += runOnBothEngines(t, program, function, mode)
		}
	}
	return outcome
}

func runOnBothEngines(t *testing.T, program *vm.Program, function *ir.Function, mode uint8) string {
	outcome, steps := runFunction(t, program, function, mode, vm.Interpreter)
	if native.Host == nil || steps == 0 {
		return outcome
	}
	natively, nativeSteps := runFunction(t, program, function, mode, vm.Native)
	if nativeSteps != 0 && (natively != outcome || nativeSteps != steps) {
		t.Errorf("%s, in %d steps of the interpreter:\n%s\nin %d of the native engine:\n%s",
			function.Name(), steps, outcome, nativeSteps, natively)
	}
	return outcome
}

// runFunction also returns the steps, or 0 if the run has not started or has run out of time.
func runFunction(
	t *testing.T, program *vm.Program, function *ir.Function, mode uint8, engine vm.Engine,
) (string, uint64) {
	var output strings.Builder
	options := vm.Options{
		Entry: function.Name(), Args: strings.Fields("program" + strings.Repeat(" 1", len(function.Params()))),
		Stdin: strings.NewReader("12 words\n"), Stdout: &output,
		MaxSteps: 100_000, MaxHeap: 1 << 20, MaxStack: 1 << 20,
		Collect: mode&collect != 0, CollectAlways: mode&stressOrArena != 0,
		FindLeaks: true, FindPaths: true, Profile: true, Engine: engine,
	}
	if mode&stressOrArena != 0 && !options.Collect {
		options.Allocator = new(heap.Arena)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
	defer cancel()
	result, err := program.Run(ctx, options)
	outcome := fmt.Sprintf("%x %s", output.String(), outcomeOf(t, err))
	if result == nil || ctx.Err() != nil {
		return outcome, 0
	}
	return outcome, result.Steps
}

func outcomeOf(t *testing.T, err error) string {
	t.Helper()
	if err != nil && strings.Contains(err.Error(), "bug in irrun") {
		t.Fatal(err)
	}
	if fault, ok := errors.AsType[*vm.Fault](err); ok {
		return fmt.Sprint("a fault at ", fault.Stack[0].IR) // with no tag, its kind depends on what lies nearby
	}
	return fmt.Sprintf("%T", err)
}
