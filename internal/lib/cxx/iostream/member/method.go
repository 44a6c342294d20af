package member

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// A Method is a member function of the class that T stands for, or a function whose first parameter is one.
type Method[T any] struct {
	Name string
	// Run gets the object, and takes the other arguments from the call.
	Run func(T, *guest.Call)
	// Construct takes the place of Run if the result is an object.
	Construct func(T, guest.Pointer, *guest.Call)
	// ReturnsThis makes this the result. A void function may have it too.
	ReturnsThis bool
	// ReturnsStruct marks a result that some targets return through a hidden first argument.
	ReturnsStruct bool
}

// Bind makes the rows of some methods, whose names follow a prefix. View makes a T of the object.
func Bind[T any](ch chartype.Type, prefix string, view func(Object) T, methods ...Method[T]) []guest.Function {
	rows := make([]guest.Function, len(methods))
	for i, m := range methods {
		rows[i] = guest.Function{Name: ch.SpellStream(prefix + m.Name), Run: func(p *guest.Process, c *guest.Call) {
			if m.Construct != nil {
				result, this := c.Pointer(), c.Pointer()
				m.Construct(view(At(p, ch, this)), result, c)
				return
			}
			if m.ReturnsStruct {
				c.SkipResultPointer()
			}
			this := c.Pointer()
			m.Run(view(At(p, ch, this)), c)
			if m.ReturnsThis {
				guest.Return(c, this)
			}
		}}
	}
	return rows
}

// Param lists the types of parameters: integers, characters, enumerations, pointers and references.
type Param interface {
	int32 | ~uint32 | int64 | guest.Pointer | guest.Carried
}

// A bitmask is a pointer to one of the enumerations, whose types this package cannot name.
type bitmask interface{ SetBits(uint32) }

// Arg takes the next argument of a call.
func Arg[A Param](c *guest.Call) (value A) {
	switch to := any(&value).(type) {
	case *guest.Pointer:
		*to = c.Pointer()
	case *int32:
		*to = int32(c.Int(4))
	case *guest.Carried:
		*to = c.Carried()
	case *int64:
		*to = c.Int(8)
	case *uint32:
		*to = uint32(c.Uint(4))
	default:
		return enumeration[A](c)
	}
	return value
}

// enumeration is apart from Arg since its value escapes, which would cost every argument an allocation.
func enumeration[A Param](c *guest.Call) (value A) {
	any(&value).(bitmask).SetBits(uint32(c.Uint(4)))
	return value
}

// Proc adapts a method that takes its own arguments, and returns this or nothing.
func Proc[T any](name string, run func(T, *guest.Call)) Method[T] {
	return Method[T]{Name: name, Run: run, ReturnsThis: true}
}

// Proc0 adapts a method of no parameters that returns this or nothing.
func Proc0[T any](name string, f func(T)) Method[T] {
	return Proc(name, func(t T, _ *guest.Call) { f(t) })
}

// Proc1 is like [Proc0], with one parameter.
func Proc1[T any, A Param](name string, f func(T, A)) Method[T] {
	return Proc(name, func(t T, c *guest.Call) { f(t, Arg[A](c)) })
}

// Proc2 is like [Proc0], with two parameters.
func Proc2[T any, A, B Param](name string, f func(T, A, B)) Method[T] {
	return Proc(name, func(t T, c *guest.Call) { f(t, Arg[A](c), Arg[B](c)) })
}

// Proc3 is like [Proc0], with three parameters.
func Proc3[T any, A, B, C Param](name string, f func(T, A, B, C)) Method[T] {
	return Proc(name, func(t T, c *guest.Call) { f(t, Arg[A](c), Arg[B](c), Arg[C](c)) })
}

// Func0 adapts a method of no parameters.
func Func0[T any, R guest.Result](name string, f func(T) R) Method[T] {
	return Method[T]{Name: name, Run: func(t T, c *guest.Call) { guest.Return(c, f(t)) }}
}

// Func1 adapts a method of one parameter.
func Func1[T any, A Param, R guest.Result](name string, f func(T, A) R) Method[T] {
	return Method[T]{Name: name, Run: func(t T, c *guest.Call) { guest.Return(c, f(t, Arg[A](c))) }}
}

// Func2 adapts a method of two parameters.
func Func2[T any, A, B Param, R guest.Result](name string, f func(T, A, B) R) Method[T] {
	return Method[T]{Name: name, Run: func(t T, c *guest.Call) { guest.Return(c, f(t, Arg[A](c), Arg[B](c))) }}
}

// Make0 adapts a method of no parameters that constructs its result.
func Make0[T any](name string, f func(t T, result guest.Pointer)) Method[T] {
	return Method[T]{Name: name, Construct: func(t T, result guest.Pointer, _ *guest.Call) { f(t, result) }}
}

// Make1 is like [Make0], with a reference for its parameter.
func Make1[T any](name string, f func(t T, result, argument guest.Pointer)) Method[T] {
	return Method[T]{Name: name, Construct: func(t T, result guest.Pointer, c *guest.Call) {
		f(t, result, c.Pointer())
	}}
}

// Raw is the view for a constructor, and for a class that needs no type of its own.
func Raw(o Object) Object { return o }
