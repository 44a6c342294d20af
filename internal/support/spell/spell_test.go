package spell

import (
	"slices"
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	long := strings.Repeat("a", longestName)
	tests := []struct{ name, candidates, want string }{
		{"totl", "sum total title", "total"},
		{"pritnf", "puts sprintf printf", "printf"},
		{"mian", "main min", "main"},
		{"X", "y x", "x"},
		{"Counter", "counted counter", "counter"},
		{"print_integer", "printInteger", "printInteger"},
		{"slot3", "slot2 slot1", "slot1"},
		{"x", "y z", ""},
		{"12", "11 13", ""},
		{"total", "total", ""},
		{"total", "table", ""},
		{"total", "", ""},
		{long + "b", long + "c", ""},
	}
	for _, test := range tests {
		candidates := strings.Fields(test.candidates)
		for range 2 {
			got, found := Nearest(test.name, slices.Values(candidates))
			if got != test.want || found != (test.want != "") {
				t.Errorf("Nearest(%q, %q) = %q, %v; want %q", test.name, candidates, got, found, test.want)
			}
			slices.Reverse(candidates)
		}
	}
}
