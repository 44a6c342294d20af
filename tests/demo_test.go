//go:build unix

package tests

import "testing"

func TestDemoWaitsForEnter(t *testing.T) {
	u := launch(t, t.TempDir(), "demo", "dangling")
	u.sees("[1/5] Enter goes on, q stops: ")
	u.types("\r", "Before line 6", "[2/5]")
	u.types("\r\r\r", "DANGLING", "use-after-return", "To take away")
	u.must(u.process.Wait())
}

func TestDemoStopsWhenAsked(t *testing.T) {
	for _, keys := range []string{"q\r", ctrlD} {
		u := launch(t, t.TempDir(), "demo", "leak")
		u.sees("q stops: ")
		u.types(keys, "\r\n")
		u.must(u.process.Wait())
	}
}
