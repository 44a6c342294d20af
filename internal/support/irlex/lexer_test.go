package irlex

import (
	"iter"
	"slices"
	"testing"
)

// tokensOf yields the tokens of a text in order, without the final [End].
func tokensOf(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for l := New(text, 0); l.Token.Kind != End; l.Next() {
			if !yield(l.Token) {
				return
			}
		}
	}
}

func TestTokens(t *testing.T) {
	type piece struct {
		kind       Kind
		text, name string
	}
	for text, want := range map[string][]piece{
		"":              nil,
		" ; %x /* \n  ": nil,
		`%"a b" = add /* no */ -1, @g ; no`: {
			{Local, `%"a b"`, "a b"}, {'=', "=", "="}, {Word, "add", "add"},
			{Number, "-1", "-1"}, {',', ",", ","}, {Global, "@g", "g"},
		},
		`top: "a\41\\\z": c"\00"`: {
			{Label, "top:", "top"}, {Label, `"a\41\\\z":`, `aA\\z`}, {Bytes, `c"\00"`, "\x00"},
		},
		`!dbg !7 !""`:  {{MetaName, "!dbg", "dbg"}, {MetaNumber, "!7", "7"}, {'!', "!", "!"}, {String, `""`, ""}},
		"#0 $c 1.5e+3": {{Hash, "#0", "0"}, {Comdat, "$c", "c"}, {Number, "1.5e+3", "1.5e+3"}},
		"[4x":          {{'[', "[", "["}, {Number, "4", "4"}, {Word, "x", "x"}},
		"% é @":        {{Stray, "%", "%"}, {Stray, "é", "é"}, {Stray, "@", "@"}},
		`@"a b`:        {{Unclosed, `@"a b`, `@"a b`}},
		"/* a":         {{Unclosed, "/* a", "/* a"}},
	} {
		var got []piece
		for token := range tokensOf(text) {
			got = append(got, piece{token.Kind, token.Text, token.Name()})
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestPositions(t *testing.T) {
	l := New("a\n  b c", 0)
	want := Token{Text: "b", Offset: 4, Line: 2, Column: 3, Kind: Word, StartsLine: true}
	if got := l.Peek(); got != want || l.Token.Text != "a" {
		t.Errorf("Peek gave %+v and left the lexer at %q", got, l.Token.Text)
	}
	l.Next()
	if l.Token != want || l.PreviousLine != 1 || l.PreviousColumn != 2 {
		t.Errorf("after Next: %+v", l)
	}
}

// FuzzTokens checks that any text yields non-empty tokens that are its own pieces, in order.
func FuzzTokens(f *testing.F) {
	for _, seed := range []string{
		`%x = call i32 @"f g"(ptr c"\0")`, `$: $"a": "":`, "!\\ \xff\x00 /*/", `c"`, "+x 1e+",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		done := 0
		for token := range tokensOf(text) {
			if token.Text == "" || token.Offset < done || text[token.Offset:token.EndOffset()] != token.Text {
				t.Fatalf("%+v follows offset %d", token, done)
			}
			if name := token.Name(); len(name) > len(token.Text) {
				t.Fatalf("%+v spells %q", token, name)
			}
			done = token.EndOffset()
		}
	})
}
