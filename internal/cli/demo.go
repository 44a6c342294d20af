package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	_ "github.com/irrun/irrun/examples" // for the lessons
	"github.com/irrun/irrun/internal/report"
	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/spell"
	"github.com/irrun/irrun/internal/teach/lesson"
)

func (inv *invocation) demo(words []string) int {
	if len(words) > 1 { // flags may follow the name
		self, _ := findCommand("demo")
		flags := inv.flagsOf(self)
		if err := flags.Parse(words[1:]); err != nil {
			return inv.refuseFlags(err, words[1:], flags, self)
		}
		words = append(words[:1:1], flags.Args()...)
	}
	lessons, err := lesson.Load(lesson.BuiltIn)
	switch {
	case err != nil:
		return inv.fail(err)
	case len(words) == 0 && inv.outputPath == "":
		return inv.listLessons(lessons)
	case len(words) != 1:
		return inv.fail(errors.New(`name one lesson; "irrun demo" lists them`))
	}
	chosen, err := findLesson(lessons, words[0])
	switch {
	case err != nil:
		return inv.fail(err)
	case inv.outputPath != "":
		return inv.writeLessonPages(chosen)
	}
	return inv.tell(chosen)
}

func (inv *invocation) listLessons(lessons []lesson.Lesson) int {
	var text strings.Builder
	text.WriteString("Lessons on the stack and the heap, best taken in this order:\n\n")
	for _, each := range lessons {
		fmt.Fprintf(&text, "  %-15s %s\n", each.Name, each.Title)
	}
	text.WriteString("\n\"irrun demo NAME\" tells one here. Add \"-o page.html\" for a page that plays it.\n")
	return inv.print(text.String())
}

func findLesson(lessons []lesson.Lesson, name string) (*lesson.Lesson, error) {
	var names []string
	for _, each := range lessons {
		if each.Name == name {
			return &each, nil
		}
		names = append(names, each.Name)
	}
	if near, ok := spell.Nearest(name, slices.Values(names)); ok {
		return nil, fmt.Errorf("there is no lesson %q; did you mean %q?", name, near)
	}
	return nil, fmt.Errorf("there is no lesson %q; the lessons are %s", name, strings.Join(names, ", "))
}

func (inv *invocation) writeLessonPages(chosen *lesson.Lesson) int {
	pages, err := chosen.Pages(context.Background(), inv.outputPath)
	if err != nil {
		return inv.fail(err)
	}
	var outputs []files.Output
	for _, each := range pages {
		outputs = append(outputs, files.Output{Path: each.Path, Kind: files.Page})
	}
	if err := files.Check(nil, outputs...); err != nil {
		return inv.fail(err)
	}
	for i, each := range pages {
		if status := inv.writePage(outputs[i], each.Run); status != 0 {
			return status
		}
	}
	return 0
}

func (inv *invocation) tell(chosen *lesson.Lesson) int {
	scenes, err := chosen.Tell(context.Background(), report.WantsColour(inv.Out))
	if err != nil {
		return inv.fail(err)
	}
	if !report.IsTerminal(inv.In) || !report.IsTerminal(inv.Out) {
		return inv.print(strings.Join(scenes, "\n"))
	}
	keyboard, last := bufio.NewScanner(inv.In), len(scenes)-1
	for i, scene := range scenes[:last] {
		prompt := fmt.Sprintf("[%d/%d] Enter goes on, q stops: ", i+1, len(scenes))
		if status := inv.print(scene + "\n" + prompt); status != 0 {
			return status
		}
		wantsMore := keyboard.Scan() && strings.TrimSpace(keyboard.Text()) != "q"
		if status := inv.print("\n"); status != 0 || !wantsMore {
			return status
		}
	}
	return inv.print(scenes[last])
}
