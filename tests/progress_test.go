//go:build unix

package tests

import (
	"os"
	"path/filepath"
	"testing"
)

// The compiler waits until the test has seen the line, so nothing here depends on speed.
func TestSlowCompileShowsProgress(t *testing.T) {
	home := homeWith(t, "slow", `#!/bin/sh
until [ -e seen ]; do sleep 0.1; done
echo 'define i32 @main() { ret i32 0 }'`)
	if err := os.WriteFile(filepath.Join(home, "main.c"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	u := launch(t, home, "--cc=./slow", "--stats", "main.c")
	u.sees("irrun: 0 of 1 file compiled")
	u.sees("now main.c")
	u.must(os.WriteFile(filepath.Join(home, "seen"), nil, 0o666))
	u.sees("\r\x1b[K")
	u.sees("steps")
}
