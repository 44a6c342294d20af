package ir_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/support/testtool"
	"github.com/irrun/irrun/ir"
)

// FuzzParse wants any text to give either mistakes with positions, or a module that prints, reads back and links.
// Whether its bodies are lazy must make no difference.
func FuzzParse(f *testing.F) {
	samples := syntaxSamples(f)
	for _, name := range []string{"parse_errors", "verify_modules", "verify_instructions", "link_modules"} {
		samples = append(samples, readSections(f, "testdata/"+name+".txt")...)
	}
	for i, sample := range samples {
		f.Add(sample.text, uint64(i))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		text = testtool.Mutate(text, seed, func(string) bool { return true })
		defer func() {
			if t.Failed() {
				t.Logf("the module:\n%s", text)
			}
		}()
		checkLazinessIsInvisible(t, recent+text)
		m, err := parseAndVerify("input", text)
		if err != nil {
			checkPositions(t, err)
			return
		}
		checkReadsBack(t, m.String())
		linked, err := ir.Link(m, soundModule(t, "again", text))
		if err != nil {
			checkPositions(t, err)
		} else if err := ir.Verify(linked); err != nil {
			t.Errorf("linked with itself: %v", err)
		}
	})
}

// FuzzCheck wants every message to have a position, and Check to pass nothing that Verify refuses.
func FuzzCheck(f *testing.F) {
	for i, sample := range checkCases(f) {
		f.Add(sample.text, uint64(i))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		text = testtool.Mutate(text, seed, func(edited string) bool {
			_, err := ir.Parse("input", []byte(edited))
			return err == nil
		})
		remarks, err := ir.Check("input", []byte(text))
		if err != nil {
			checkPositions(t, err)
			return
		}
		if len(remarks) > 0 {
			checkPositions(t, remarks)
		}
		soundModule(t, "input", text)
	})
}

func checkPositions(t *testing.T, err error) {
	t.Helper()
	list, _ := errors.AsType[ir.ErrorList](err)
	if len(list) == 0 {
		t.Fatalf("got %T, want an ErrorList: %v", err, err)
	}
	for _, mistake := range list {
		at := mistake.Pos
		hasLine := at.Source != nil && at.Line >= 0 && int(at.Line) <= strings.Count(at.Source.Text, "\n")+1
		if !hasLine || at.Line > 0 && at.Column < 1 {
			t.Errorf("this has no place in the text: %v", mistake)
		}
		if strings.Contains(mistake.Message, "(PANIC=") || strings.Contains(mistake.Message, "(MISSING)") {
			t.Errorf("this is badly worded: %v", mistake)
		}
	}
}
