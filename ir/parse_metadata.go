package ir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// A nodeTable finds the numbered nodes of one source. It is read-only once the parser is done.
type nodeTable struct {
	source   *Source
	dense    []*Node
	sparse   map[uint32]*Node // for numbers too high for a source of this size
	complete bool             // all the text has been read, so no node may be added
}

func (t *nodeTable) isDense(number uint32) bool {
	const shortestDefinition = len("!0 = !{}")
	return int(number) < len(t.source.Text)/shortestDefinition
}

func (t *nodeTable) get(number uint32) *Node {
	if int(number) < len(t.dense) {
		return t.dense[number]
	}
	return t.sparse[number]
}

func (t *nodeTable) put(number uint32, node *Node) {
	if !t.isDense(number) {
		t.sparse[number] = node
		return
	}
	if missing := int(number) + 1 - len(t.dense); missing > 0 {
		t.dense = append(t.dense, make([]*Node, missing)...)
	}
	t.dense[number] = node
}

// isDefined is false for nil, and for a node that has only been referred to.
func (n *Node) isDefined() bool { return n != nil && (!n.numbered || n.pos.Source != nil) }

func nodeNumber(t *irlex.Token) (uint32, bool) {
	number, err := strconv.ParseUint(t.Text[1:], 10, 32)
	return uint32(number), err == nil
}

// numberedNode reads !N. The node may be defined later, or never.
func (p *parser) numberedNode() *Node {
	number, ok := nodeNumber(&p.Token)
	if !ok {
		p.fail(p.pos(), "the number of %s is too large", shorten(p.Token.Text))
	}
	pos := p.pos()
	p.Next()
	node := p.nodes.get(number)
	if node == nil && !p.nodes.complete {
		node = p.slabs.nodes.new()
		node.numbered, node.number = true, number
		p.nodes.put(number, node)
		if p.strict != nil {
			p.strict.nodeUses[node] = pos
		}
	}
	return node
}

func (p *parser) nodeDefinition() {
	name := p.Token
	node := p.numberedNode()
	p.expect('=')
	if node.isDefined() {
		p.reportRedefinition(name.Text, p.posOf(&name), node.pos)
		node = &Node{}
	}
	node.pos = p.posOf(&name)
	p.skipMetadataPrefix()
	p.nodeHead(node)
	if node.kind != "" && p.strict == nil {
		if skimmed := p.skimFields(node); skimmed {
			return
		}
	}
	p.readFields(node)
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
	node := p.slabs.nodes.new()
	node.pos = p.pos()
	p.nodeHead(node)
	if node.distinct {
		p.reject(node.pos, mistake("a distinct node cannot be written in place; give it a number of its own"))
	}
	p.readFields(node)
	return node
}

// nodeHead reads a node up to its opening bracket.
func (p *parser) nodeHead(node *Node) {
	node.distinct = p.acceptWord("distinct")
	switch {
	case p.at(irlex.MetaName):
		node.kind = upgradeNodeKind(p.take().Text[1:])
		p.expect('(')
	case p.accept('!'):
		p.expect('{')
	default:
		p.expected("metadata, such as !0 or !{…}")
	}
}

func (p *parser) readFields(node *Node) {
	node.fields = p.fields(node.kind)
	if len(node.fields) > 0 {
		p.eagerNodes = append(p.eagerNodes, node)
	}
	if p.strict != nil {
		p.strict.nodes = append(p.strict.nodes, node)
	}
}

func (p *parser) fields(kind string) []Field {
	p.enter()
	defer p.leave()
	var fields []Field
	if kind == "" {
		p.list('}', func() { fields = append(fields, Field{Value: p.metadata()}) })
		return fields
	}
	p.list(')', func() {
		var field Field
		if p.at(irlex.Label) {
			field.Name = p.Token.Name()
			p.Next()
		}
		field.Value = p.fieldValue()
		fields = append(fields, field)
	})
	return fields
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

// skimFields moves past a specialised node's fields without building them, and notes where they are for
// [Node.decode]. That works only for fields that need no types or globals and cannot fail to parse. If there is any
// other, it reads nothing and returns false.
func (p *parser) skimFields(node *Node) bool {
	start := p.Lexer
	for p.accept(irlex.Label) && p.skimFieldValue() {
		if p.accept(')') {
			node.skimmed, node.offset = p.nodes, start.Token.Offset
			return true
		}
		if !p.accept(',') {
			break
		}
	}
	p.Lexer = start
	return false
}

func (p *parser) skimFieldValue() bool {
	const safeLength = len("!999999999") // a longer number may not fit 32 bits
	if p.at(irlex.MetaNumber) && len(p.Token.Text) <= safeLength || p.at(irlex.String) || p.Token.Text == "null" {
		p.Next()
		return true
	}
	for p.atMetadataWord() {
		p.Next()
		if !p.accept('|') {
			return true
		}
	}
	return false
}

// decode reads the fields that skimFields passed over.
func (n *Node) decode() {
	source := n.skimmed.source
	p := parser{Lexer: irlex.New(source.Text, n.offset), source: source, nodes: n.skimmed}
	n.fields = p.fields(n.kind)
	for i, field := range n.fields {
		if node, ok := field.Value.(*Node); ok && !node.isDefined() {
			n.fields[i].Value = nil
		}
	}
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
	return MetadataValue{p.typedValue()}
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
		if !node.numbered && node.kind != "DIExpression" {
			p.reject(node.pos, mistake("!%v must list nodes by their numbers, as in !{!0}", name))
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
	record := p.slabs.records.new()
	record.Kind = kind
	record.Args = p.slabs.metadata.clone(args)
	p.body.records = append(p.body.records, record)
	if p.strict != nil {
		p.strict.records[record] = pos
	}
}

// definedAttachments drops the attachments whose nodes are never defined.
func definedAttachments(list Attachments) Attachments {
	return slices.DeleteFunc(list, func(a Attachment) bool { return !a.Node.isDefined() })
}
