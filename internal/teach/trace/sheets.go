package trace

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/memory"
	"github.com/irrun/irrun/internal/source/shape"
)

const (
	// maxSheetBytes and maxDetailBytes bound the details of one sheet and of all, to leave room for the steps.
	maxSheetBytes, maxDetailBytes = maxBytes / 3, maxBytes / 2
	// maxNodeVisits bounds the work on all linked containers, since each change of one is a walk through it.
	// After that only the first few elements of each are recorded.
	maxNodeVisits, fewElements = 1 << 20, 20
	// maxPartVisits bounds the work on one write, since some parts give no detail.
	maxPartVisits = 1 << 22
)

type outlines struct {
	parts       map[partKey]*part
	chunk       *part
	detailBytes int
	nodeVisits  uint64
}

// A sheet is a [Sheet] that is being recorded.
type sheet struct {
	index   int
	object  *object
	element *part
	start   uint64 // of the first element that there is room for
	covered span   // the bytes that anything has shown
	leaves  map[leafKey]leaf
	repeats int
	bytes   int
}

type leafKey struct {
	part int
	at   uint64
}

// A leaf is what was last said of one. It may be out of date if its sheet has had a repeat since.
type leaf struct {
	Content
	runs    []Run
	repeats int
}

// outline starts to record the whole of a box's value, if it has not yet.
func (r *recorder) outline(o *object) {
	const bytesPerOutline = 70
	if r.trace.Objects[o.index].Outline != nil {
		return
	}
	whole := o.form.whole.Unwrapped()
	root := r.partOf(whole, o.Size-min(whole.Offset, o.Size))
	if root.size == 0 {
		return
	}
	outline := &Outline{Since: r.step, Part: root.index, Offset: whole.Offset}
	r.trace.Objects[o.index].Outline = outline
	r.jsonBytes += bytesPerOutline
	element := root
	if root.kind == arrayPart { // so that a container shares the sheet of its buffer
		element = root.element
	}
	outline.Sheet = r.cover(o, element, span{whole.Offset, whole.Offset + root.size})
}

// cover records some elements of an object from now on, and returns the index of their sheet.
func (r *recorder) cover(o *object, element *part, bytes span) int {
	const bytesPerSheet = 14
	start := bytes.from % element.size
	at := slices.IndexFunc(o.sheets, func(s *sheet) bool { return s.element == element && s.start == start })
	if at < 0 {
		at = len(o.sheets)
		o.sheets = append(o.sheets, &sheet{
			index: len(r.trace.Sheets), object: o, element: element, start: start,
			covered: span{bytes.from, bytes.from}, leaves: map[leafKey]leaf{},
		})
		r.trace.Sheets = append(r.trace.Sheets, Sheet{Until: None})
		r.jsonBytes += bytesPerSheet
	}
	s := o.sheets[at]
	before := s.covered
	s.covered.add(bytes)
	written := o.everWritten
	written.add(o.dirty)
	r.refreshSheet(s, span{s.covered.from, before.from}.within(written))
	r.refreshSheet(s, span{before.to, s.covered.to}.within(written))
	return s.index
}

func (r *recorder) refreshSheet(s *sheet, written span) {
	if written = written.within(s.covered).within(span{0, s.object.Size}); !written.isEmpty() {
		w := &sheetWriter{recorder: r, sheet: s, written: written, visitsLeft: maxPartVisits}
		w.writeRow(s.element, span{s.start, s.object.Size}, 0)
	}
}

// A sheetWriter brings the leaves in some bytes up to date.
type sheetWriter struct {
	*recorder
	sheet      *sheet
	written    span
	visitsLeft int
	dependents int // how many of its leaves depend on other bytes
}

// isStopped gives a sheet up when it has taken all that it may.
func (w *sheetWriter) isStopped() bool {
	published := &w.trace.Sheets[w.sheet.index]
	isSpent := w.visitsLeft <= 0 || w.sheet.bytes > maxSheetBytes || w.detailBytes > maxDetailBytes
	if published.Until == None && isSpent {
		published.Until, w.sheet.leaves = w.step, nil
	}
	return published.Until != None
}

// writeRow takes the elements in some bytes. A run of equal ones costs as much as one.
func (w *sheetWriter) writeRow(element *part, row span, depth int) {
	due := w.written.within(row)
	if due.isEmpty() || element.size == 0 {
		return
	}
	data := w.Space().ShownOf(w.sheet.object.First.After(due.from), due.to-due.from)
	for at := due.from - (due.from-row.from)%element.size; at < due.to && !w.isStopped(); at += element.size {
		dependents := w.dependents
		w.write(element, span{at, min(at+element.size, row.to)}, depth+1)
		if at < due.from || w.dependents > dependents {
			continue
		}
		if count := countRepeats(data.From(at-due.from), element.size); count > 0 {
			w.sheet.repeats++
			w.addDetail(Detail{At: at, Part: None, Stride: element.size, Repeats: count})
			at += count * element.size
		}
	}
}

// countRepeats returns how many elements after the first look like it, or 0 if those are too few to be worth saying.
func countRepeats(data memory.Contents, size uint64) (count uint64) {
	const fewest = 8
	continues := func(more uint64) bool {
		rest := data.From(count * size)
		return more < rest.Size()/size && rest.First(more*size).LooksLike(rest.From(size).First(more*size))
	}
	stride := uint64(fewest)
	for ; continues(stride); stride *= 2 {
		count += stride
	}
	for ; count > 0 && stride > 0; stride /= 2 {
		if continues(stride) {
			count += stride
		}
	}
	return count
}

func (w *sheetWriter) write(p *part, bytes span, depth int) {
	const deepest = 64 // bad debug info can make a type hold itself
	w.visitsLeft--
	if !bytes.overlaps(w.written) || depth > deepest || w.isStopped() {
		return
	}
	switch p.kind {
	case recordPart:
		for _, each := range p.members {
			from := bytes.from + each.offset
			w.write(each.part, span{from, from + each.size}.within(bytes), depth+1)
		}
	case arrayPart, charactersPart:
		w.writeRow(p.element, bytes, depth)
	case chunkPart:
		data := w.Space().ShownOf(w.sheet.object.First.After(bytes.from), bytes.to-bytes.from)
		w.setLeaf(p, bytes.from, textCell(strings.ReplaceAll(shape.SpellBytes(data), " ", "")).Content, nil)
	case choicePart:
		w.writeChoice(p, bytes, depth)
	default:
		w.writeLeaf(p, bytes)
	}
}

func (w *sheetWriter) contentsAt(p *part, at uint64) memory.Contents {
	field := p.field
	field.Offset = at
	return w.contentsOf(w.sheet.object, field)
}

// writeChoice takes the whole of the variant, whose bytes may have been written while another was held.
func (w *sheetWriter) writeChoice(p *part, bytes span, depth int) {
	choice := p.field.Shape.Choice()
	active, ok := choice.Active(w.contentsAt(p, bytes.from))
	if !ok {
		w.setLeaf(p, bytes.from, unwrittenCell.Content, nil)
		return
	}
	value := variantCell(choice.Variants[active])
	value.Offset = int64(active)
	w.setLeaf(p, bytes.from, value.Content, nil)
	written := w.written
	w.written = bytes
	w.write(p.members[active].part, bytes, depth+1)
	w.written = written
}

func (w *sheetWriter) writeLeaf(p *part, bytes span) {
	o, of, data := w.sheet.object, p.field.Shape, w.contentsAt(p, bytes.from)
	var value cellValue
	var found shape.Elements
	isDependent := w.memory.readFor(o, bytes, func() {
		switch {
		case of.Container() != nil:
			found, value = w.open(of, o.First.After(bytes.from), data, w.mostNodes(), o)
		case of.Handle() != nil:
			value = w.handleCell(w.follow(of.Handle(), data, o))
		default:
			value = w.plainValue(of, o.First.After(bytes.from), data)
		}
	})
	if isDependent {
		w.dependents++
	}
	w.nodeVisits += uint64(len(found.Runs))
	if p.kind == textPart && !shape.MayBeCut(value.Text) {
		found.Runs = nil
	}
	w.setLeaf(p, bytes.from, value.Content, w.coverRuns(p, found))
}

func (w *sheetWriter) mostNodes() uint64 {
	return max(maxNodeVisits-min(w.nodeVisits, maxNodeVisits), fewElements)
}

// coverRuns stops at elements that lie where writes are not followed.
func (w *sheetWriter) coverRuns(container *part, found shape.Elements) (runs []Run) {
	for _, run := range found.Runs {
		block := w.objectAt(run.First)
		if block == nil {
			break
		}
		from := run.First.Sub(block.First)
		bytes := span{from, from + container.field.Shape.Container().BytesFor(run.Count)}
		if container.element.kind == chunkPart {
			bytes.from -= from % chunkSize
		}
		runs = append(runs, Run{w.cover(block, container.element, bytes), from, run.Count})
		w.dependents++
	}
	return runs
}

func (w *sheetWriter) setLeaf(p *part, at uint64, value Content, runs []Run) {
	if w.isStopped() {
		return
	}
	s, key := w.sheet, leafKey{p.index, at}
	known, isKnown := s.leaves[key]
	if !isKnown {
		known.Content = unwrittenCell.Content
	}
	hasSameRuns := slices.Equal(known.runs, runs)
	if known.Content == value && hasSameRuns && known.repeats == s.repeats {
		return
	}
	s.leaves[key] = leaf{value, runs, s.repeats}
	detail := Detail{At: at, Part: p.index, Texts: []string{value.Text}, Target: value.Target, Offset: value.Offset}
	if !hasSameRuns {
		detail.Runs = spliceOf(known.runs, runs)
	}
	w.addDetail(detail)
}

func spliceOf(before, after []Run) *Splice {
	s := &Splice{}
	shorter := min(len(before), len(after))
	for s.First < shorter && before[s.First] == after[s.First] {
		s.First++
	}
	for s.First+s.Last < shorter && before[len(before)-1-s.Last] == after[len(after)-1-s.Last] {
		s.Last++
	}
	s.Runs = slices.Clone(after[s.First : len(after)-s.Last])
	return s
}

func (w *sheetWriter) addDetail(d Detail) {
	const bytesPerDetail, bytesPerRun = 36, 20
	d.Step, d.Sheet = w.step, w.sheet.index
	size := 0
	if d.Part != None {
		size += jsonLength(d.Texts[0]) + len(",")
	}
	if d.Runs != nil {
		size += bytesPerRun * (1 + len(d.Runs.Runs))
	}
	if last := len(w.trace.Details) - 1; last < 0 || !w.trace.Details[last].extend(d) {
		w.trace.Details = append(w.trace.Details, d)
		size += bytesPerDetail
	}
	w.sheet.bytes += size
	w.detailBytes += size
	w.jsonBytes += size
}

// extend takes in the text of another detail, if that is the next in a row.
func (d *Detail) extend(next Detail) bool {
	isText := func(d Detail) bool { return d.Part != None && d.Target == None && d.Offset == 0 && d.Runs == nil }
	if !isText(*d) || !isText(next) || d.Step != next.Step || d.Sheet != next.Sheet || d.Part != next.Part {
		return false
	}
	if len(d.Texts) == 1 && next.At > d.At {
		d.Stride = next.At - d.At
	}
	if d.Stride == 0 || next.At != d.At+uint64(len(d.Texts))*d.Stride {
		return false
	}
	d.Texts = append(d.Texts, next.Texts[0])
	return true
}
