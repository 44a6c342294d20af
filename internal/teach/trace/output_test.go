package trace

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irrun/irrun/vm"
)

func TestInputShowsALineAtATime(t *testing.T) {
	options := Options{Machine: vm.Options{Stdin: strings.NewReader("19\n2026 and more\nnever read\n")}}
	recorded := record(t, "../../../tests/page/testdata/input.c", options)
	var got []string
	for _, piece := range recorded.Output {
		line := strings.TrimSpace(recorded.textOf(piece.Step - 1))
		got = append(got, fmt.Sprintf("%s: %s%q", line, piece.Stream, piece.Text))
	}
	want := []string{
		`printf("Age? ");: "Age? "`, `scanf("%d", &age);: input"19\n"`,
		`printf("Year? ");: "Year? "`, `scanf("%d", &year);: input"2026 and more\n"`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
