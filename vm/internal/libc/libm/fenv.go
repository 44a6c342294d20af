package libm

import "github.com/irrun/irrun/vm/internal/guest"

// There is one floating-point environment: it rounds to nearest, traps nothing,
// and keeps no exception flags. What would need another fails, where C lets it.

const (
	toNearest = 0 // FE_TONEAREST on every target

	// glibc's FE_DFL_ENV and FE_NOMASK_ENV are not addresses.
	defaultEnvironment  = -1
	trappingEnvironment = -2

	environmentSize = 4 // the smallest fenv_t
)

func fegetround(*guest.Process) int32 { return toNearest }

func fesetround(_ *guest.Process, mode int32) (failed bool) { return mode != toNearest }

func fegetenv(p *guest.Process, environment guest.Pointer) int32 {
	clear(p.Write(environment, environmentSize))
	return 0
}

func fesetenv(p *guest.Process, c *guest.Call) {
	environment := c.Pointer()
	unused := 64 - 8*p.Target.PointerSize
	special := int64(environment) << unused >> unused
	if special != defaultEnvironment && special != trappingEnvironment {
		p.Read(environment, environmentSize)
	}
	guest.Return(c, special == trappingEnvironment)
}

// nothingToDo serves the functions that clear flags or turn traps off.
func nothingToDo(*guest.Process) int32 { return 0 }

// refuse fails unless it is asked about no exception at all.
func refuse(_ *guest.Process, exceptions int32) int32 {
	if exceptions != 0 {
		return -1
	}
	return 0
}

func refuseFlags(p *guest.Process, _ guest.Pointer, exceptions int32) int32 {
	return refuse(p, exceptions)
}

// fetestexcept has no way to fail, and any answer could be wrong.
func fetestexcept(p *guest.Process, exceptions int32) int32 {
	if exceptions != 0 {
		p.Unsupported("floating-point exception flags are not kept, so they cannot be tested")
	}
	return 0
}

// defaultDarwinEnvironment is what FE_DFL_ENV points at there.
var defaultDarwinEnvironment = &guest.Variable{Name: "_FE_DFL_ENV", Size: guest.IntSize}

func fenvH() guest.Library {
	return guest.Library{Header: "fenv.h", Variables: []*guest.Variable{defaultDarwinEnvironment}, Functions: []guest.Function{
		guest.Func0("fegetround", fegetround),
		guest.Func1("fesetround", fesetround),
		guest.Func1("fegetenv", fegetenv).Also("feholdexcept"),
		guest.Function{Name: "fesetenv", Run: fesetenv}.Also("feupdateenv"),
		guest.Func0("feclearexcept", nothingToDo).Also("fedisableexcept", "fegetexcept"),
		guest.Func1("feraiseexcept", refuse).Also("feenableexcept"),
		guest.Func2("fegetexceptflag", refuseFlags).Also("fesetexceptflag"),
		guest.Func1("fetestexcept", fetestexcept),
	}}
}
