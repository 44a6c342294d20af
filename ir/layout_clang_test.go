package ir_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/ir"
)

// layoutProbe has a variable for each type, beside what clang knows of it.
const layoutProbe = `
#define PROBE(name, ...) \
	struct name { char before; __typeof__(__VA_ARGS__) value; char after; } name; \
	long long name##_facts[] = { \
		sizeof(struct name), sizeof name.value, \
		__builtin_offsetof(struct name, value), __builtin_offsetof(struct name, after) };
PROBE(a_short, short)
PROBE(a_long, long)
PROBE(a_long_long, long long)
PROBE(a_float, float)
PROBE(a_double, double)
PROBE(a_long_double, long double)
PROBE(a_pointer, void *)
PROBE(a_vector, int __attribute__((vector_size(16))))
PROBE(an_array, struct { double d; char c; }[3])
PROBE(a_packed_struct, struct __attribute__((packed)) { char c; long l; })
#ifdef __SIZEOF_INT128__
PROBE(an_int128, __int128)
#endif
`

func TestLayoutAgreesWithClang(t *testing.T) {
	clang := testtool.Need(t, "clang-22")
	for _, target := range []string{
		"x86_64-linux-gnu", "i386-linux-gnu", "aarch64-linux-gnu", "arm64-apple-macos", "armv7-linux-gnueabihf",
		"riscv32", "powerpc64-linux-gnu", "s390x-linux-gnu", "x86_64-windows-msvc", "i686-windows-msvc",
		"wasm32", "msp430", "avr", "m68k",
	} {
		command := exec.Command(clang, "--target="+target, "-xc", "-", "-S", "-emit-llvm", "-o", "-")
		command.Stdin = strings.NewReader(layoutProbe)
		text, err := command.Output()
		if err != nil {
			t.Fatalf("%s: %v", target, err)
		}
		m := soundModule(t, target, string(text))
		probes := 0
		for _, global := range m.Globals() {
			if name, ok := strings.CutSuffix(global.Name(), "_facts"); ok {
				probes++
				var want []uint64
				for _, fact := range global.(*ir.Variable).Initializer().(*ir.Composite).Operands() {
					want = append(want, fact.(ir.ConstInt).Uint64())
				}
				if diff := cmp.Diff(want, factsOfProbe(m.Layout(), m.Global(name).ValueType())); diff != "" {
					t.Errorf("%s, %s (-clang +got):\n%s", target, name, diff)
				}
			}
		}
		if probes < 10 {
			t.Errorf("%s: found only %d probes", target, probes)
		}
	}
}

func factsOfProbe(layout *ir.Layout, probe *ir.Type) []uint64 {
	value := uint64(1)
	if t := probe.Member(value); t.Kind() == ir.ArrayKind && t.Elem() == ir.I8 {
		value++ // clang writes padding out where C aligns more strictly than the layout
	}
	return []uint64{
		layout.SizeOf(probe), layout.SizeOf(probe.Member(value)),
		layout.OffsetOf(probe, value), layout.OffsetOf(probe, value+1),
	}
}
