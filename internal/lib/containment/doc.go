// Package containment tests that a program stays within its sandbox and its limits,
// whatever it asks of the C and C++ libraries. It has only tests.
//
// They share one generated module, which calls any library function with any types.
// The test of awkward arguments is seeded, and short by default. For a longer run:
//
//	go test ./internal/lib/containment -run EveryFunction -seed=2 -rounds=400 -steps=2000 -timeout=0
package containment
