package softfloat

import (
	"math/big"
	"os"
	"strings"
	"testing"
)

var formatNames = map[string]Format{"half": Half, "single": Single, "double": Double, "x87": X87, "quad": Quad}

var operations = map[string]func(x []Float) Float{
	"add":   func(x []Float) Float { return x[0].Add(x[1]) },
	"sub":   func(x []Float) Float { return x[0].Sub(x[1]) },
	"mul":   func(x []Float) Float { return x[0].Mul(x[1]) },
	"div":   func(x []Float) Float { return x[0].Div(x[1]) },
	"mod":   func(x []Float) Float { return x[0].Mod(x[1]) },
	"fma":   func(x []Float) Float { return x[0].FMA(x[1], x[2]) },
	"sqrt":  func(x []Float) Float { return x[0].Sqrt() },
	"floor": func(x []Float) Float { return x[0].Round(Down) },
	"round": func(x []Float) Float { return x[0].Round(NearestAway) },
	"next":  func(x []Float) Float { return x[0].NextAfter(x[1]) },
}

func fromHex(f Format, encoding string) Float {
	n, _ := new(big.Int).SetString(encoding, 16)
	bits := uint128From(n)
	return Float{f, bits.low, bits.high}
}

func TestAgreesWithGCC(t *testing.T) {
	table, err := os.ReadFile("testdata/gcc.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		fields := strings.Fields(line)
		var operands []Float
		for _, encoding := range fields[2 : len(fields)-1] {
			operands = append(operands, fromHex(formatNames[fields[0]], encoding))
		}
		var got Float
		if target, ok := formatNames[fields[1]]; ok {
			got = operands[0].Convert(target)
		} else {
			got = operations[fields[1]](operands)
		}
		if want := fromHex(got.Format, fields[len(fields)-1]); got != want {
			t.Errorf("%s: got %x", strings.TrimSpace(line), got)
		}
	}
}
