package ir

import "github.com/irrun/irrun/internal/support/spell"

func callsIntrinsic(in *Instruction) bool {
	if !in.IsCall() {
		return false
	}
	switch callee := in.Callee().(type) {
	case *Function:
		return isIntrinsic(callee)
	case *forward: // the parser is verifying a body, so as to drop it
		return isIntrinsicName(callee.name)
	}
	return false
}

func (v *verifier) checkCall(call *Instruction) *Error {
	assumed := call.elemType
	switch {
	case call.Callee().Type().kind != PointerKind:
		return wrongType(call.op, "a function or a pointer to one", call.Callee())
	case assumed.kind != FunctionKind || assumed.elem != call.typ:
		return mistake("%v needs a function type that gives %v, but has %v", call.op, call.typ, assumed)
	}
	if e := checkArguments(call, assumed, assumed); e != nil {
		return e
	}
	for i, arg := range call.Args() {
		if e := v.checkByValue(call.details.attributes.Param(i), arg.Type()); e != nil {
			return e
		}
		if arg.Type() == tokenType && !callsIntrinsic(call) {
			return mistake("%v is a token, which only intrinsics take", arg)
		}
	}
	return nil
}

// checkArguments checks a call's arguments against a function type. The callee is what messages name: a function or
// the type.
func checkArguments(call *Instruction, function *Type, callee any) *Error {
	args, params := call.Args(), function.members
	if len(args) < len(params) || len(args) > len(params) && !function.variadic {
		wanted := spell.Count(len(params), "argument")
		if function.variadic {
			wanted = "at least " + wanted
		}
		return mistake("%v takes %v, but this %v passes %v", callee, wanted, call.op, len(args))
	}
	for i, param := range params {
		if args[i].Type() != param {
			return mistake("%v takes %v as argument %v, but %v is %v", callee, param, i+1, args[i], args[i].Type())
		}
	}
	return nil
}

// checkMustTail checks that nothing but a bitcast stands between a call and the return of its result.
func checkMustTail(call *Instruction, following []*Instruction) *Error {
	result := call
	if len(following) > 0 && following[0].op == BitCast && following[0].operands[0] == Value(call) {
		result, following = following[0], following[1:]
	}
	if len(following) == 0 {
		return nil // the block is reported for lacking a terminator
	}
	next := following[0]
	if next.op != Ret {
		return mistake("a musttail call must be followed by ret, not by %v", next.op).
			withNote(next.pos, "the %v is here", next.op)
	}
	for _, returned := range next.operands {
		if _, undefined := returned.(Undefined); returned != Value(result) && !undefined {
			return mistake("the result of a musttail call must be returned, but ret gives %v", returned).
				withNote(next.pos, "the ret is here")
		}
	}
	return nil
}
