package guest

import "github.com/irrun/irrun/internal/engine/abi"

// An adapter makes a [Function] of a plain Go function. It takes one argument from the call for each
// parameter, from left to right, and ignores any others that the call passes.

// Func0 adapts a function of no parameters.
func Func0[R Result](name string, f func(*Process) R) Function {
	return Function{Name: name, Run: func(p *Process, c *Call) { Return(c, f(p)) }}
}

// Func1 adapts a function of one parameter.
func Func1[A Param, R Result](name string, f func(*Process, A) R) Function {
	result, give := plainResult[R]()
	aType, takeA := plainParam[A]()
	shape := abi.ShapeOf(result, aType)
	return Function{Name: name, Run: func(p *Process, c *Call) {
		if c.isPlain(shape) {
			give(c, f(p, takeA(c, 0)))
		} else {
			Return(c, f(p, Arg[A](c)))
		}
	}}
}

// Func2 adapts a function of two parameters.
func Func2[A, B Param, R Result](name string, f func(*Process, A, B) R) Function {
	result, give := plainResult[R]()
	aType, takeA := plainParam[A]()
	bType, takeB := plainParam[B]()
	shape := abi.ShapeOf(result, aType, bType)
	return Function{Name: name, Run: func(p *Process, c *Call) {
		if c.isPlain(shape) {
			give(c, f(p, takeA(c, 0), takeB(c, 1)))
		} else {
			Return(c, f(p, Arg[A](c), Arg[B](c)))
		}
	}}
}

// Func3 adapts a function of three parameters.
func Func3[A, B, C Param, R Result](name string, f func(*Process, A, B, C) R) Function {
	result, give := plainResult[R]()
	aType, takeA := plainParam[A]()
	bType, takeB := plainParam[B]()
	cType, takeC := plainParam[C]()
	shape := abi.ShapeOf(result, aType, bType, cType)
	return Function{Name: name, Run: func(p *Process, c *Call) {
		if c.isPlain(shape) {
			give(c, f(p, takeA(c, 0), takeB(c, 1), takeC(c, 2)))
		} else {
			Return(c, f(p, Arg[A](c), Arg[B](c), Arg[C](c)))
		}
	}}
}

// Func4 adapts a function of four parameters.
func Func4[A, B, C, D Param, R Result](name string, f func(*Process, A, B, C, D) R) Function {
	return Function{Name: name, Run: func(p *Process, c *Call) {
		Return(c, f(p, Arg[A](c), Arg[B](c), Arg[C](c), Arg[D](c)))
	}}
}

// Func5 adapts a function of five parameters.
func Func5[A, B, C, D, E Param, R Result](name string, f func(*Process, A, B, C, D, E) R) Function {
	return Function{Name: name, Run: func(p *Process, c *Call) {
		Return(c, f(p, Arg[A](c), Arg[B](c), Arg[C](c), Arg[D](c), Arg[E](c)))
	}}
}

// Func6 adapts a function of six parameters.
func Func6[A, B, C, D, E, F Param, R Result](name string, f func(*Process, A, B, C, D, E, F) R) Function {
	return Function{Name: name, Run: func(p *Process, c *Call) {
		Return(c, f(p, Arg[A](c), Arg[B](c), Arg[C](c), Arg[D](c), Arg[E](c), Arg[F](c)))
	}}
}

// Proc0 adapts a void function of no parameters.
func Proc0(name string, f func(*Process)) Function {
	return Function{Name: name, Run: func(p *Process, _ *Call) { f(p) }}
}

// Proc1 adapts a void function of one parameter.
func Proc1[A Param](name string, f func(*Process, A)) Function {
	aType, takeA := plainParam[A]()
	shape := abi.ShapeOf(abi.Nothing, aType)
	return Function{Name: name, Run: func(p *Process, c *Call) {
		if c.isPlain(shape) {
			f(p, takeA(c, 0))
		} else {
			f(p, Arg[A](c))
		}
	}}
}

// Proc2 adapts a void function of two parameters.
func Proc2[A, B Param](name string, f func(*Process, A, B)) Function {
	aType, takeA := plainParam[A]()
	bType, takeB := plainParam[B]()
	shape := abi.ShapeOf(abi.Nothing, aType, bType)
	return Function{Name: name, Run: func(p *Process, c *Call) {
		if c.isPlain(shape) {
			f(p, takeA(c, 0), takeB(c, 1))
		} else {
			f(p, Arg[A](c), Arg[B](c))
		}
	}}
}

// Proc3 adapts a void function of three parameters.
func Proc3[A, B, C Param](name string, f func(*Process, A, B, C)) Function {
	aType, takeA := plainParam[A]()
	bType, takeB := plainParam[B]()
	cType, takeC := plainParam[C]()
	shape := abi.ShapeOf(abi.Nothing, aType, bType, cType)
	return Function{Name: name, Run: func(p *Process, c *Call) {
		if c.isPlain(shape) {
			f(p, takeA(c, 0), takeB(c, 1), takeC(c, 2))
		} else {
			f(p, Arg[A](c), Arg[B](c), Arg[C](c))
		}
	}}
}

// Proc4 adapts a void function of four parameters.
func Proc4[A, B, C, D Param](name string, f func(*Process, A, B, C, D)) Function {
	return Function{Name: name, Run: func(p *Process, c *Call) { f(p, Arg[A](c), Arg[B](c), Arg[C](c), Arg[D](c)) }}
}

// Proc5 adapts a void function of five parameters.
func Proc5[A, B, C, D, E Param](name string, f func(*Process, A, B, C, D, E)) Function {
	return Function{Name: name, Run: func(p *Process, c *Call) {
		f(p, Arg[A](c), Arg[B](c), Arg[C](c), Arg[D](c), Arg[E](c))
	}}
}

// Proc6 adapts a void function of six parameters.
func Proc6[A, B, C, D, E, F Param](name string, f func(*Process, A, B, C, D, E, F)) Function {
	return Function{Name: name, Run: func(p *Process, c *Call) {
		f(p, Arg[A](c), Arg[B](c), Arg[C](c), Arg[D](c), Arg[E](c), Arg[F](c))
	}}
}
