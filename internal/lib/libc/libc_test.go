package libc

import "testing"

func TestNoNameIsDefinedTwice(t *testing.T) {
	headerOf := map[string]string{}
	define := func(header string, names ...string) {
		for _, name := range names {
			if other, taken := headerOf[name]; taken {
				t.Errorf("%s is defined in %s and in %s", name, other, header)
			}
			headerOf[name] = header
		}
	}
	for _, library := range Headers() {
		for _, function := range library.Functions {
			define(library.Header, function.Name)
			define(library.Header, function.Aliases...)
		}
		for _, variable := range library.Variables {
			define(library.Header, variable.Name)
		}
	}
}

func BenchmarkHeaders(b *testing.B) {
	for b.Loop() {
		Headers()
	}
}
