package cli

import "testing"

func TestToolName(t *testing.T) {
	for path, want := range map[string]string{
		"/usr/bin/lli":    "lli",
		"lli-22":          "lli",
		"bin/LLI-22.EXE":  "lli",
		"g++-4.9":         "g++",
		"clang++.exe":     "clang++",
		"clang-format-22": "clang-format-22",
		"lli/irrun":       "irrun",
	} {
		if got := toolName(path); got != want {
			t.Errorf("toolName(%q) = %q, want %q", path, got, want)
		}
	}
}
