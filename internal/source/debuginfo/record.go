package debuginfo

import "github.com/irrun/irrun/ir"

// The arguments of a debug record. Every kind ends with a DILocation.
//
//	#dbg_declare(address, variable, expression, location)
//	#dbg_value(value, variable, expression, location)
//	#dbg_assign(value, variable, expression, id, address, expression for the address, location)
const (
	valueArg             = 0
	variableArg          = 1
	expressionArg        = 2
	addressArg           = 4
	addressExpressionArg = 5
)

// addressIn returns where a record says that the whole of its variable lies, or nil.
func addressIn(record *ir.DebugRecord) ir.Metadata {
	args := record.Args
	if len(args) <= expressionArg {
		return nil
	}
	operations := asNode(args[expressionArg]).Fields()
	switch record.Kind {
	case "declare":
		if len(operations) == 0 {
			return args[valueArg]
		}
	case "assign":
		if len(operations) == 0 && len(args) > addressExpressionArg && isEmptyExpression(args[addressExpressionArg]) {
			return args[addressArg]
		}
	case "value":
		if len(operations) == 1 && operations[0].Value == ir.MetadataWord("DW_OP_deref") {
			return args[valueArg]
		}
	}
	return nil
}

// meaningOf returns the value from which so many loads give a record's variable.
// It returns nil if the record gives only a fragment of the variable, or needs arithmetic.
func meaningOf(record *ir.DebugRecord) (value ir.Value, loads int) {
	if address := definedValue(addressIn(record)); address != nil {
		return withoutBitCasts(address), 1
	}
	if record.Kind == "declare" {
		loads++
	}
	for _, operation := range asNode(record.Args[expressionArg]).Fields() {
		switch operation.Value {
		case ir.MetadataWord("DW_OP_deref"):
			loads++
		case ir.MetadataWord("DW_OP_stack_value"):
		default:
			return nil, 0
		}
	}
	value = definedValue(record.Args[valueArg])
	if value == nil {
		return nil, 0
	}
	return value, loads
}

// definedValue returns the IR value in some metadata, or nil if it has none or that is undef or poison.
func definedValue(metadata ir.Metadata) ir.Value {
	wrapped, _ := metadata.(ir.MetadataValue)
	if _, isUndefined := wrapped.Value.(ir.Undefined); isUndefined {
		return nil
	}
	return wrapped.Value
}

func isEmptyExpression(expression ir.Metadata) bool { return len(asNode(expression).Fields()) == 0 }

func withoutBitCasts(value ir.Value) ir.Value {
	for range longestChain { // in unreachable code, a cast may be its own operand
		cast, ok := value.(*ir.Instruction)
		if !ok || cast.Op() != ir.BitCast {
			break
		}
		value = cast.Operand(0)
	}
	return value
}
