package machine

import (
	"fmt"
	"sync"

	"github.com/irrun/irrun/internal/engine/bytecode"
	"github.com/irrun/irrun/internal/engine/compile"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/engine/native"
	"github.com/irrun/irrun/ir"
)

// A Program is an image and its bytecode, which is compiled on first call and shared by all machines.
type Program struct {
	*link.Image
	compiler  *compile.Compiler
	isStepped bool
	mutex     sync.Mutex
	bodies    map[*ir.Function]*bytecode.Function
}

// NewProgram returns a program of which nothing is compiled yet.
func NewProgram(image *link.Image, mode compile.Mode) *Program {
	return &Program{
		Image: image, compiler: compile.New(image, mode), isStepped: mode == compile.Stepped,
		bodies: map[*ir.Function]*bytecode.Function{},
	}
}

// Body returns the bytecode of a definition. It refuses one whose IR is gone before it is compiled.
func (p *Program) Body(function *ir.Function) *bytecode.Function {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bodies[function] == nil {
		if p.HasLostBody(function) {
			link.Refuse("the body of %s was deleted before it was compiled", ir.Describe(function))
		}
		p.bodies[function] = p.compiler.Compile(function)
	}
	return p.bodies[function]
}

// Listing returns the bytecode of a definition for people to read, or a comment that says why there is none.
func (p *Program) Listing(function *ir.Function) string {
	return p.list(function, func(body *bytecode.Function) string { return body.Listing(p.nameCallee, nil) })
}

// NativeListing is Listing with the machine code that is made before anything has been learnt by running it.
func (p *Program) NativeListing(function *ir.Function) string {
	return p.list(function, func(body *bytecode.Function) string {
		code, err := native.List(p.forTranslation(body))
		if err != nil {
			return body.Listing(p.nameCallee, nil) + fmt.Sprintf("; %v\n", err)
		}
		return body.Listing(p.nameCallee, code.ByInstruction) + "       what seldom runs:\n" + code.Rest
	})
}

func (p *Program) list(function *ir.Function, spell func(*bytecode.Function) string) string {
	var body *bytecode.Function
	if refusal := link.Try(func() { body = p.Body(function) }); refusal != "" {
		return fmt.Sprintf("; %s\n", refusal)
	}
	return spell(body)
}

func (p *Program) nameCallee(call *bytecode.Instr) string {
	if call.Op == bytecode.CallLibrary {
		return p.FunctionNumbered(int(call.X)).Name
	}
	return ir.Describe(p.Symbols[call.X].Global)
}
