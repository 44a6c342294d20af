package trace

import "github.com/irrun/irrun/internal/source/shape"

// A part is a [Part], and how to read it.
type part struct {
	index   int
	kind    string
	size    uint64
	field   shape.Field // at offset 0
	element *part
	members []member
}

type member struct {
	*part
	label  string
	offset uint64
}

type partKey struct {
	shape          shape.Identity
	size           uint64
	bits, firstBit uint64
}

const chunkSize = 32

// partOf returns the part for a field, without its offset. An array that runs on takes up some room.
func (r *recorder) partOf(field shape.Field, room uint64) *part {
	of := field.Shape
	key := partKey{of.Identity(), field.Size(), field.Bits, field.FirstBit}
	if of.IsOpenEnded() {
		key.size = room
	}
	if known := r.parts[key]; known != nil {
		return known
	}
	field.Offset = 0
	p := r.newPart(valuePart, key.size)
	p.field, r.parts[key] = field, p
	switch {
	case of.Container() != nil:
		r.fillContainer(p, of.Container())
	case of.Choice() != nil:
		p.kind = choicePart
		for _, variant := range of.Choice().Variants {
			p.members = append(p.members, member{part: r.partOfVariant(variant, p.size)})
		}
	case of.Handle() != nil || isOpaque(of):
	case of.Kind == shape.Record && len(of.Members()) > 0:
		p.kind = recordPart
		for _, each := range of.Members() {
			if !each.IsInternal {
				p.members = append(p.members, r.memberOf(each, each.Name, p.size))
			}
		}
	case of.Kind != shape.Array || of.Elem().Size == 0:
	case of.Elem().Kind != shape.Character:
		p.kind, p.element = arrayPart, r.partOfElement(of.Elem())
	case p.size > chunkSize:
		p.kind, p.element = charactersPart, r.chunkPart()
	}
	r.publish(p, of.Name)
	return p
}

// partOfElement looks into a wrapper only if that is no larger than what it wraps, which keeps the stride.
func (r *recorder) partOfElement(of *shape.Shape) *part {
	if inner := (shape.Field{Shape: of}).Unwrapped(); inner.Shape.Size == of.Size {
		of = inner.Shape
	}
	return r.partOf(shape.Field{Shape: of}, of.Size)
}

func (r *recorder) memberOf(field shape.Field, label string, recordSize uint64) member {
	field = field.Unwrapped()
	return member{r.partOf(field, recordSize-min(field.Offset, recordSize)), label, field.Offset}
}

func (r *recorder) partOfVariant(variant shape.Variant, size uint64) *part {
	p := r.newPart(recordPart, size)
	for _, field := range variant.Fields {
		p.members = append(p.members, r.memberOf(field, labelInVariant(variant, field), size))
	}
	r.publish(p, variant.Name)
	return p
}

func (r *recorder) fillContainer(p *part, container *shape.Container) {
	switch {
	case container.Kind == shape.Text:
		p.kind, p.element = textPart, r.chunkPart()
	case container.IsPacked:
		p.kind, p.element = bitsPart, r.chunkPart()
	case container.Kind == shape.Map:
		p.kind, p.element = mapPart, r.partOfElement(container.Elem)
	default:
		p.kind, p.element = sequencePart, r.partOfElement(container.Elem)
	}
}

func (r *recorder) chunkPart() *part {
	if r.chunk == nil {
		r.chunk = r.newPart(chunkPart, chunkSize)
		r.publish(r.chunk, "")
	}
	return r.chunk
}

// newPart takes its place in the trace at once, since a container's element may hold that container again.
func (r *recorder) newPart(kind string, size uint64) *part {
	r.trace.Parts = append(r.trace.Parts, Part{})
	return &part{index: len(r.trace.Parts) - 1, kind: kind, size: size}
}

func (r *recorder) publish(p *part, typeName string) {
	const bytesPerPart, bytesPerMember = 60, 40
	published := Part{Kind: p.kind, Type: typeName, Size: p.size}
	if p.element != nil {
		published.Element = p.element.index
	}
	for _, each := range p.members {
		published.Members = append(published.Members, Member{each.label, each.index, each.offset})
		r.jsonBytes += bytesPerMember + len(each.label)
	}
	r.trace.Parts[p.index] = published
	r.jsonBytes += bytesPerPart + len(typeName)
}
