package lesson

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/irrun/irrun/internal/teach/trace"
)

// The whole text of each lesson is compared in tests/scripts.

func TestLessonsFitTheirPictures(t *testing.T) {
	lessons, err := Load(os.DirFS("../../../examples/lessons"))
	if err != nil || len(lessons) == 0 {
		t.Fatalf("%d lessons, and error %v", len(lessons), err)
	}
	for i, each := range lessons {
		t.Run(each.Name, func(t *testing.T) {
			if each.number != i+1 {
				t.Errorf("its number is %d, want %d", each.number, i+1)
			}
			scenes, err := each.Tell(t.Context(), false)
			if err != nil {
				t.Fatal(err)
			}
			checkPages(t, &each, scenes)
			for _, scene := range scenes {
				checkWidth(t, scene)
				checkMentions(t, scene)
			}
		})
	}
}

func checkWidth(t *testing.T, scene string) {
	t.Helper()
	isFromReport := regexp.MustCompile(`^(\S+:\d+|hint|irrun):`).MatchString
	for line := range strings.SplitSeq(scene, "\n") {
		if utf8.RuneCountInString(line) > pageWidth && !isFromReport(line) {
			t.Errorf("this line is too wide: %s", line)
		}
	}
}

// checkMentions wants each block and address that the prose names to be in the picture above it.
func checkMentions(t *testing.T, scene string) {
	t.Helper()
	picture := regexp.MustCompile(`(?s)  STACK.*┘`).FindString(scene)
	if picture == "" {
		return
	}
	for _, name := range regexp.MustCompile(`#\d+|0x[0-9a-f]+`).FindAllString(scene, -1) {
		if !strings.Contains(picture, name) {
			t.Errorf("%s is not drawn in\n%s", name, scene)
		}
	}
}

func TestMistakesInANarration(t *testing.T) {
	const program = "define i32 @main() {\n  %a = alloca i32\n  ret i32 0\n}\n"
	for narration, want := range map[string]string{
		"Title\n== run gc":                                       `the first line must be like "4. A leak"`,
		"1. Title\n== end":                                       "the first cue must be",
		"1. Title\n== run buddy":                                 `there is no heap "buddy"`,
		"1. Title\n== run gc with bells":                         "a run can be drawn",
		"1. Title\n== run gc\n== during ret":                     `there is no cue "during"`,
		"1. Title\n== run gc\n== before ret\n== before %a =":     `no further line that has "%a ="`,
		"1. Title\n== run gc\n== after ret i32 0\n== collection": "no collection after line 3",
	} {
		lessons, err := Load(fstest.MapFS{"bad.txt": {Data: []byte(narration)}, "bad.ll": {Data: []byte(program)}})
		if err == nil {
			_, err = lessons[0].Tell(t.Context(), false)
		}
		if err == nil || !strings.HasPrefix(err.Error(), "bad.txt: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v, want %s", narration, err, want)
		}
	}
}

func TestParagraphs(t *testing.T) {
	got := paragraphsOf("One\nsentence.\n\nDo this:\n    if (p)\n        f();\n\n    g();\n\nAnd\nrest.")
	want := []trace.Paragraph{
		{Text: "One sentence."},
		{Text: "Do this:"},
		{Text: "if (p)\n    f();\n\ng();", IsCode: true},
		{Text: "And rest."},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// checkPages wants each of the terminal's scenes to be played by just one page, with the same words.
func checkPages(t *testing.T, l *Lesson, told []string) {
	t.Helper()
	pages, err := l.Pages(t.Context(), "folder/page.html")
	if err != nil {
		t.Fatal(err)
	}
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	players := make([]int, len(told))
	for _, page := range pages {
		if len(page.Run.Scenes) != len(told) {
			t.Fatalf("%s has %d scenes, want %d", page.Path, len(page.Run.Scenes), len(told))
		}
		for i, scene := range page.Run.Scenes {
			var prose string
			for _, each := range scene.Prose {
				prose += " " + each.Text
			}
			if !strings.HasPrefix(told[i], "══ "+scene.Title) || !strings.Contains(words(told[i]), words(prose)) {
				t.Errorf("%s has the scene %+v for\n%s", page.Path, scene, told[i])
			}
			if scene.Page == "" {
				players[i]++
			}
		}
	}
	if slices.Min(players) != 1 || slices.Max(players) != 1 {
		t.Errorf("the scenes are played by %v pages", players)
	}
}
