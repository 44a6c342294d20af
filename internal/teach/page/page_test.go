package page_test

import (
	"encoding/json"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/teach/page"
	"github.com/irrun/irrun/internal/teach/trace"
)

func write(t *testing.T, run *trace.Trace) string {
	t.Helper()
	var text strings.Builder
	if err := page.Write(&text, run); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// decodeScript reads the JSON of the script element of a type, up to where a browser would end it.
func decodeScript(t *testing.T, html, scriptType string, into any) {
	t.Helper()
	match := regexp.MustCompile(`(?is)<script type="` + scriptType + `"[^>]*>(.*?)</script`).FindStringSubmatch(html)
	if match == nil {
		t.Fatalf("no script of type %s", scriptType)
	}
	if err := json.Unmarshal([]byte(match[1]), into); err != nil {
		t.Fatal(err)
	}
}

func TestProgramStaysText(t *testing.T) {
	const markup = `</script></title><!--<script><b>&amp;`
	run := &trace.Trace{
		Title:  markup,
		Files:  []trace.File{{Name: markup, Lines: []string{markup}}},
		IR:     []trace.IRLine{{Text: markup}},
		State:  trace.State{Objects: []trace.Object{{Name: markup}}},
		Output: []trace.Output{{Text: markup}},
		End:    trace.End{Report: markup},
	}
	html := write(t, run)
	for _, tag := range []string{"<!--", "<b>"} {
		if strings.Contains(html, tag) {
			t.Errorf("the page has %s", tag)
		}
	}
	got := new(trace.Trace)
	decodeScript(t, html, "application/json", got)
	if !reflect.DeepEqual(got, run) {
		t.Errorf("the page holds %+v, want %+v", got, run)
	}
}

func TestEveryModuleIsInsideAndRuns(t *testing.T) {
	html := write(t, &trace.Trace{})
	var modules struct{ Imports map[string]string }
	decodeScript(t, html, "importmap", &modules)
	if modules.Imports["player"] == "" {
		t.Error("the import map lacks the player")
	}
	for name, url := range modules.Imports {
		if !strings.HasPrefix(url, "data:") {
			t.Errorf("%s is outside the page, at %s", name, url)
		}
		if !strings.Contains(html, `import "`+name+`";`) {
			t.Errorf("%s is never run", name)
		}
	}
}
