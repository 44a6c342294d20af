package libm

import (
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
)

// There is one floating-point environment: it rounds to nearest, traps nothing,
// and keeps no exception flags. What would need another is refused: C lets such a call
// fail, but few programs look, and they would go on to wrong results.

const (
	toNearest = 0 // FE_TONEAREST on every target

	// glibc's FE_DFL_ENV and FE_NOMASK_ENV are not addresses.
	defaultEnvironment  = -1
	trappingEnvironment = -2

	environmentSize = 4 // the smallest fenv_t
)

func fegetround(*guest.Process) int32 { return toNearest }

func fesetround(p *guest.Process, mode int32) (failed bool) {
	// Upward, downward and toward zero, as x86, AArch64, RISC-V and Windows number them.
	directed := []int32{0x400, 0x800, 0xc00, 0x400000, 0x800000, 0xc00000, 1, 2, 3, 0x100, 0x200, 0x300}
	if slices.Contains(directed, mode) {
		p.Unsupported("irrun rounds only to nearest")
	}
	return mode != toNearest
}

func fegetenv(p *guest.Process, environment guest.Pointer) int32 {
	p.Zero(environment, environmentSize)
	return 0
}

func fesetenv(p *guest.Process, environment guest.Pointer) int32 {
	unused := 64 - 8*p.Target.PointerSize
	signed := int64(environment.Address) << unused >> unused
	switch signed {
	case defaultEnvironment:
	case trappingEnvironment:
		refuseExceptions(p)
	default:
		p.CheckReadable(environment, environmentSize)
	}
	return 0
}

// nothingToDo serves the functions that clear flags or turn traps off.
func nothingToDo(*guest.Process) int32 { return 0 }

func refuseExceptions(p *guest.Process) {
	p.Unsupported("floating-point exceptions are not kept, so they cannot be tested, raised or trapped")
}

// onExceptions serves the functions that test, raise or trap a set of exceptions. Only the empty set can be honoured.
func onExceptions(p *guest.Process, exceptions int32) int32 {
	if exceptions != 0 {
		refuseExceptions(p)
	}
	return 0
}

func onExceptionFlags(p *guest.Process, _ guest.Pointer, exceptions int32) int32 {
	return onExceptions(p, exceptions)
}

// A controlRegister is where x86 keeps that environment.
type controlRegister struct {
	name         string
	size         int
	usual, modes uint64 // its one value, and the bits that a program cannot change
}

var (
	x87Controls = controlRegister{"the x87's control word", 2, 0x37f, 0xf3f}
	sseControls = controlRegister{"MXCSR", 4, 0x1f80, 0xffc0}
)

func (r controlRegister) store(p *guest.Process, to guest.Pointer) { p.StoreUint(to, r.size, r.usual) }

func (r controlRegister) load(p *guest.Process, from guest.Pointer) {
	if wanted := p.LoadUint(from, r.size); (wanted^r.usual)&r.modes != 0 {
		p.Unsupported("this sets %s to %#x; irrun rounds only to nearest, at full precision, and traps nothing",
			r.name, wanted)
	}
}

// defaultDarwinEnvironment is what FE_DFL_ENV points at there.
var defaultDarwinEnvironment = &guest.Variable{Name: "_FE_DFL_ENV", Size: guest.IntSize}

func fenvH() guest.Library {
	variables := []*guest.Variable{defaultDarwinEnvironment}
	return guest.Library{Header: "fenv.h", Variables: variables, Functions: []guest.Function{
		guest.Func0("fegetround", fegetround),
		guest.Func1("fesetround", fesetround),
		guest.Func1("fegetenv", fegetenv).Also("feholdexcept"),
		guest.Func1("fesetenv", fesetenv).Also("feupdateenv"),
		guest.Func0("feclearexcept", nothingToDo).Also("fedisableexcept", "fegetexcept"),
		guest.Func1("fetestexcept", onExceptions).Also("feraiseexcept", "feenableexcept"),
		guest.Func2("fegetexceptflag", onExceptionFlags).Also("fesetexceptflag"),
		guest.Proc1("irrun::fstcw", x87Controls.store),
		guest.Proc1("irrun::fldcw", x87Controls.load),
		guest.Proc1("llvm.x86.sse.stmxcsr", sseControls.store),
		guest.Proc1("llvm.x86.sse.ldmxcsr", sseControls.load),
	}}
}
