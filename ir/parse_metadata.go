package ir

import (
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// numberedNode reads !N. The node may be defined later, or never.
func (p *parser) numberedNode() *Node {
	number, ok := irlex.Decimal(p.Token.Text[1:])
	if !ok {
		p.fail(p.pos(), "the number of %s is too large", shorten(p.Token.Text))
	}
	node := p.nodes.get(number)
	if node == nil && !p.isLate {
		node = p.nodes.add(number)
		if p.strict != nil {
			p.strict.nodeUses[node] = p.pos()
		}
	}
	p.Next()
	return node
}

func (p *parser) nodeDefinition() {
	name := p.Token
	node := p.numberedNode()
	p.expect('=')
	if node.isDefined() {
		p.reportRedefinition(name.Text, p.posOf(&name), node.pos())
		node = &Node{}
	}
	if skimmed := p.skimDefinition(node, &name); skimmed {
		return
	}
	contents := p.newContents(node, p.posOf(&name))
	p.skipMetadataPrefix()
	p.nodeHead(contents)
	p.readFields(node)
}

func (p *parser) newContents(node *Node, pos Pos) *nodeContents {
	contents := p.slabs.contents.new()
	contents.pos = pos
	node.parsed.Store(contents)
	return contents
}

func (p *parser) skipMetadataPrefix() {
	for p.Token.Text == "metadata" {
		p.noteRetired(3.5, p.pos(), "the word metadata before a node or its members")
		p.Next()
	}
}

// node reads a reference to a node, or one written in place.
func (p *parser) node() *Node {
	if p.at(irlex.MetaNumber) {
		return p.numberedNode()
	}
	s := skimmer{text: p.source.Text, offset: p.Token.Offset}
	if p.strict != nil || p.depth > 0 || !s.expression() {
		return p.nodeInPlace()
	}
	// Nearly every debug record has an expression, and most have the same one.
	text := s.text[p.Token.Offset:s.offset]
	node := p.expressions[text]
	if node == nil {
		node = p.nodeInPlace()
		p.expressions[text] = node
	} else {
		p.SkipTo(s.offset)
	}
	return node
}

func (p *parser) nodeInPlace() *Node {
	node := p.slabs.nodes.new()
	contents := p.newContents(node, p.pos())
	p.nodeHead(contents)
	if contents.distinct {
		p.reject(contents.pos, mistake("a distinct node cannot be written in place; give it a number of its own"))
	}
	p.readFields(node)
	return node
}

// nodeHead reads a node up to its opening bracket.
func (p *parser) nodeHead(contents *nodeContents) {
	contents.distinct = p.acceptWord("distinct")
	switch {
	case p.at(irlex.MetaName):
		contents.kind = upgradeNodeKind(p.take().Text[1:])
		p.expect('(')
	case p.accept('!'):
		p.expect('{')
	default:
		p.expected("metadata, such as !0 or !{…}")
	}
}

func (p *parser) readFields(node *Node) {
	contents := node.contents()
	contents.fields = p.fields(contents.kind)
	if len(contents.fields) > 0 {
		p.parsedNodes = append(p.parsedNodes, contents)
	}
	if p.strict != nil {
		p.strict.nodes = append(p.strict.nodes, node)
	}
}

func (p *parser) fields(kind string) []Field {
	p.enter()
	defer p.leave()
	var buffer [16]Field
	fields := buffer[:0]
	if kind == "" {
		p.list('}', func() { fields = append(fields, Field{Value: p.metadata()}) })
	} else {
		p.list(')', func() { fields = append(fields, p.field()) })
	}
	return append([]Field(nil), fields...)
}

func (p *parser) field() (field Field) {
	if p.at(irlex.Label) {
		field.Name = p.Token.Name()
		p.Next()
	}
	field.Value = p.fieldValue()
	return field
}

// atMetadataWord reports whether a [MetadataWord] begins here.
func (p *parser) atMetadataWord() bool {
	if !p.at(irlex.Word) {
		return p.at(irlex.Number)
	}
	return p.Token.Text != "null" && p.Token.Text != "distinct" && !startsType(&p.Token)
}

func (p *parser) fieldValue() Metadata {
	if p.at(irlex.String) {
		return MetadataString(p.quoted())
	}
	if !p.atMetadataWord() {
		return p.metadata()
	}
	words := []string{p.take().Text}
	for p.accept('|') {
		if !p.atMetadataWord() {
			p.expected("a flag")
		}
		words = append(words, p.take().Text)
	}
	return MetadataWord(strings.Join(words, " | "))
}

// metadata reads a member of a tuple, or an argument of a record or an intrinsic.
func (p *parser) metadata() Metadata {
	p.skipMetadataPrefix()
	switch {
	case p.acceptWord("null"):
		return nil
	case p.at('!') && p.Peek().Kind == irlex.String:
		p.Next()
		return MetadataString(p.quoted())
	case p.at('!') || p.at(irlex.MetaNumber) || p.at(irlex.MetaName) || p.Token.Text == "distinct":
		return p.node()
	case !startsType(&p.Token):
		p.expected("metadata")
	}
	p.enter()
	defer p.leave()
	value := p.typedValue()
	if use, ok := value.(*forward); ok {
		use.isInMetadata = true
	}
	return MetadataValue{value}
}

func (p *parser) attachment() Attachment {
	name := p.take().Text[1:]
	return Attachment{Name: irlex.Unescape(name), Node: p.node()}
}

func (p *parser) namedMetadata() {
	pos := p.pos()
	name := irlex.Unescape(p.take().Text[1:])
	if p.strict != nil {
		p.strict.listPositions[name] = pos
	}
	p.expect('=')
	p.expect('!')
	p.expect('{')
	list := namedMetadata{name: name}
	p.list('}', func() {
		node := p.node()
		if !node.isNumbered() && node.Kind() != "DIExpression" {
			p.reject(node.pos(), mistake("!%v must list nodes by their numbers, as in !{!0}", name))
		}
		list.nodes = append(list.nodes, node)
	})
	p.module.metadata = append(p.module.metadata, list)
}

func (p *parser) debugRecord() {
	kind, ok := strings.CutPrefix(p.Token.Text, "#dbg_")
	if !ok {
		p.expected(anInstruction)
	}
	pos := p.pos()
	p.Next()
	p.expect('(')
	var buffer [8]Metadata
	args := buffer[:0]
	p.list(')', func() { args = append(args, p.metadata()) })
	p.noteRecord(pos, kind, args)
	p.addRecord(pos, kind, args)
}

func (p *parser) addRecord(pos Pos, kind string, args []Metadata) {
	record := p.bodySlabs.records.new()
	record.Kind = kind
	record.Args = p.bodySlabs.metadata.clone(args)
	p.body.records = append(p.body.records, record)
	if p.strict != nil {
		p.strict.records[record] = pos
	}
}

// definedAttachments leaves out the attachments whose nodes are never defined. The list may be shared.
func definedAttachments(list Attachments) Attachments {
	isUndefined := func(a Attachment) bool { return !a.Node.isDefined() }
	if !slices.ContainsFunc(list, isUndefined) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), isUndefined)
}
