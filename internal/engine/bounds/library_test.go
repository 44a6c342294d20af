package bounds

import "testing"

func TestOnlyVersionTagsAreDropped(t *testing.T) {
	for symbol, want := range map[string]string{
		"5frontB8ne200100Ev":       "5frontEv",
		"5frontB7v160006Ev":        "5frontEv",
		"5frontB10nqee220108Ev":    "5frontEv",
		"4findB8ne2001004Item":     "4find4Item",
		"4nameB5cxx11Ev":           "4nameB5cxx11Ev",
		"6vectorI2B19allocatorEB9": "6vectorI2B19allocatorEB9",
	} {
		if got := withoutVersionTags(symbol); got != want {
			t.Errorf("%s gives %s, want %s", symbol, got, want)
		}
	}
}
