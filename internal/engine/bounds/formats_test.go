package bounds

import (
	"slices"
	"testing"
)

func TestPrintedStrings(t *testing.T) {
	for format, want := range map[string][]conversion{
		"%d%% %-8s %ls":    {{argument: 2}, {argument: 3, isWide: true}},
		"%*.*f %.3s %*s":   {{argument: 6}},
		"%.*s %%s":         nil,
		"%2$s %1$s":        nil,
		"%s %m %s, then %": {{argument: 1}},
	} {
		if got := printedStrings(format); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", format, got, want)
		}
	}
}

func TestScannedStrings(t *testing.T) {
	for format, want := range map[string][]conversion{
		"%d %*s %n%7s":    {{argument: 3, assignment: 2}},
		"%[^]%s],%l[a-z]": {{argument: 1, assignment: 1}, {argument: 2, assignment: 2, isWide: true}},
		"%8c %%s":         nil,
		"%ms %s":          nil,
		"%2$s %1$s":       nil,
	} {
		if got := scannedStrings(format); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", format, got, want)
		}
	}
}
