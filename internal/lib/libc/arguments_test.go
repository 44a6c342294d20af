package libc

import (
	"math"
	mathrand "math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/lib/libc/libctest"
	"github.com/irrun/irrun/internal/lib/libc/signals"
)

// An impatientHost never sleeps.
type impatientHost struct{ host.Host }

func (impatientHost) Sleep(<-chan struct{}, time.Duration) time.Duration { return 0 }

// awkwardValues returns numbers at the limits of their types, and pointers to objects that are full of such.
func awkwardValues(p *guest.Process) (values []guest.Word) {
	numbers := []uint64{
		0, 0, 1, 2, 3, 8, 64, 65, 255, 0xd800,
		math.MaxInt32, 1 << 31, math.MaxUint32, math.MaxInt64, 1 << 63, math.MaxUint64,
	}
	for _, number := range numbers {
		values = append(values, guest.Number(number))
	}
	pointers := []guest.Pointer{p.Malloc(16)}
	for _, each := range []string{"-a", "--", "a:=%c%s%U%j", "C.UTF-8", "\xf0\x9f\x98\x80"} {
		pointers = append(pointers, text(p, each))
	}
	for _, filler := range []uint32{0, 1, math.MaxInt32, 1 << 31, math.MaxUint32} {
		object := p.NewObject("an array", 256)
		pointers = append(pointers, wide.memset(p, object, filler, 64), object.Plus(256))
	}
	for _, pointer := range append(pointers, array(p, pointers[1:5]...)) {
		values = append(values, pointer.Word())
	}
	return values
}

func TestNoArgumentsCauseAGoPanic(t *testing.T) {
	for _, library := range append(ownHeaders(), signals.Libraries()...) {
		if library.Header == "setjmp.h" || library.Header == "ucontext.h" { // which need a machine
			continue
		}
		for _, triple := range []string{"x86_64-linux-gnu", "arm64-apple-macosx", "x86_64-pc-windows-msvc"} {
			t.Run(library.Header+"/"+triple, func(t *testing.T) { sweep(t, triple, library.Functions) })
		}
	}
}

// sweep calls the functions in turn, in one process, with awkward values. Any other ending than a Go panic will do.
func sweep(t *testing.T, triple string, functions []guest.Function) {
	const rounds, arguments = 300, 7
	signature := &abi.Signature{Params: slices.Repeat([]abi.Type{abi.Word}, arguments), Result: abi.Word}
	p := libctest.NewProcess(t, triple, impatientHost{host.New(host.Config{})})
	setProgramName(p, "sweep")
	timed, choices := p.Engine, mathrand.New(mathrand.NewPCG(1, 2))
	var values []guest.Word
	pick := func() guest.Word { return values[choices.IntN(len(values))] }
	for i := range rounds * len(functions) {
		if i%100 == 0 { // since the calls free and overwrite the objects
			values = awkwardValues(p)
		}
		function, words := &functions[i%len(functions)], make([]guest.Word, arguments)
		for i := range words {
			words[i] = pick()
		}
		p.Engine = timed
		libctest.Limit(p, 1000)
		p.Engine = callingEngine{Engine: timed, callback: func(...guest.Word) guest.Word {
			timed.Poll()
			return pick()
		}}
		end := libctest.Ending(func() { guest.NewCall(p).Run(function, signature, new(memory.WordsOf(words...))) })
		switch end.(type) {
		case runtime.Error, string:
			t.Fatalf("%s%#x: %v", function.Name, words, end)
		}
	}
}
