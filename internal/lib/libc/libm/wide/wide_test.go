package wide

import (
	"math/big"
	"testing"
)

// The table of glibc's values checks 64 bits of each function. These check what fp128 needs.
func TestKnownConstants(t *testing.T) {
	const (
		e      = "2.7182818284590452353602874713526624977572470936999596"
		pi     = "3.1415926535897932384626433832795028841971693993751058"
		rootPi = "1.7724538509055160272981674833411451827975494561223871"
		ln10   = "2.3025850929940456840179914546843642076011014886287730"
	)
	justAbove := add(erfSplit, scale(one, -180))
	tests := []struct {
		name string
		got  *big.Float
		want string
	}{
		{"exp 1", Exp(one), e},
		{"sinh 1 + cosh 1", add(Sinh(one), Cosh(one)), e},
		{"log 10", Log(integer(10)), ln10},
		{"6 asin ½", mul(integer(6), Asin(half)), pi},
		{"3 acos ½", mul(integer(3), Acos(half)), pi},
		{"π to many bits", longPi(), pi},
		{"Γ(½)", Gamma(half), rootPi},
		{"Γ(31)", Gamma(integer(31)), "265252859812191058636308480000000"},
		{"tan atan 7", Tan(Atan(integer(7))), "7"},
		{"cbrt 1000", Cbrt(integer(1000)), "10"},
		{"erfc by both methods", div(Erfc(justAbove), Erfc(erfSplit)), "1"},
	}
	for _, test := range tests {
		want, _ := fresh().SetString(test.want)
		if less(scale(want, -120), abs(sub(test.got, want))) {
			t.Errorf("%s = %.50g, want %s", test.name, test.got, test.want)
		}
	}
}
