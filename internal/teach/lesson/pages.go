package lesson

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/irrun/irrun/internal/teach/trace"
)

// A Page is one of a lesson's runs, with the narration, and where it must be written for the others to find it.
type Page struct {
	Path string
	Run  *trace.Trace
}

// Pages runs the lesson, and returns a page for each run. The first has the path that is given,
// and the others add their heap to its name.
func (l *Lesson) Pages(ctx context.Context, path string) ([]Page, error) {
	scenes, err := l.stage(ctx)
	if err != nil {
		return nil, err
	}
	pathOf := func(run *trace.Trace) string {
		if run == scenes[0].moment.Trace {
			return path
		}
		extension := filepath.Ext(path)
		return strings.TrimSuffix(path, extension) + "-" + run.Heap + extension
	}
	var pages []Page
	for _, first := range scenes {
		run := first.moment.Trace
		if run.Scenes != nil {
			continue
		}
		run.WantsAddresses = first.moment.detail == withAddresses || first.moment.detail == withColumn
		run.WantsAllocator = first.moment.detail == withMap
		for _, each := range scenes {
			told := each.forPage()
			if each.moment.Trace != run {
				told.Page = filepath.Base(pathOf(each.moment.Trace))
			}
			run.Scenes = append(run.Scenes, told)
		}
		pages = append(pages, Page{pathOf(run), run})
	}
	return pages, nil
}

func (s scene) forPage() trace.Scene {
	told := trace.Scene{Title: s.title, Prose: paragraphsOf(s.prose), Step: s.moment.step}
	if collection := s.moment.collection; collection != nil {
		told.Step, told.IsCollection = collection.Step, true
	}
	return told
}

// paragraphsOf undoes the wrapping of prose. Lines that are indented are code, and stay as they are.
func paragraphsOf(prose string) (paragraphs []trace.Paragraph) {
	const indent = "    "
	blanks := 0 // since the last line of text
	for line := range strings.SplitSeq(prose, "\n") {
		if line == "" {
			blanks++
			continue
		}
		text, isCode := strings.CutPrefix(line, indent)
		switch last := len(paragraphs) - 1; {
		case last < 0 || paragraphs[last].IsCode != isCode || !isCode && blanks > 0:
			paragraphs = append(paragraphs, trace.Paragraph{Text: text, IsCode: isCode})
		case isCode:
			paragraphs[last].Text += strings.Repeat("\n", 1+blanks) + text
		default:
			paragraphs[last].Text += " " + text
		}
		blanks = 0
	}
	return paragraphs
}
