package ir

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/support/irlex"
)

// hasCurrentDebugInfo reports whether a module has compile units, all in the form of LLVM 4 and later.
func hasCurrentDebugInfo(m *Module) bool {
	units := m.nodesNamed("llvm.dbg.cu")
	return len(units) > 0 && !slices.ContainsFunc(units, isRetiredUnit)
}

// isRetiredUnit reports whether a compile unit has a form from before LLVM 4: it is a tuple, lists its subprograms, or
// lists its globals without a !DIGlobalVariableExpression around each.
func isRetiredUnit(unit *Node) bool {
	globals, _ := unit.Field("globals").(*Node)
	return unit.Kind() != "DICompileUnit" || unit.Field("subprograms") != nil ||
		slices.ContainsFunc(globals.Fields(), func(global Field) bool {
			node, _ := global.Value.(*Node)
			return node.Kind() == "DIGlobalVariable"
		})
}

// currentFieldNames maps the fields that LLVM has renamed to their names, and those it has dropped to "".
var currentFieldNames = map[[2]string]string{
	{"DISubprogram", "variables"}:    "retainedNodes",
	{"DICompileUnit", "gnuPubnames"}: "",
	{"DINamespace", "file"}:          "",
	{"DINamespace", "line"}:          "",
	{"DIModule", "isysroot"}:         "",
}

func (p *printer) dropsDebugInfo() bool { return p.whole != nil && !p.whole.keepsDebugInfo }

func (p *printer) moduleMetadata(m *Module) {
	lists := m.metadata
	if p.dropsDebugInfo() {
		isDebugInfo := func(list namedMetadata) bool { return strings.HasPrefix(list.name, "llvm.dbg.") }
		lists = slices.DeleteFunc(slices.Clone(lists), isDebugInfo)
	}
	p.paragraph(len(lists), func(i int) {
		nodes := lists[i].nodes
		p.list(metadataName(lists[i].name)+" = !{", len(nodes), func(j int) { p.node(nodes[j]) }, "}")
	})
	if len(p.whole.nodes) > 0 {
		p.blankLine()
	}
	// Writing a node numbers those that it names, so the list grows as it is written.
	for i := 0; i < len(p.whole.nodes); i++ {
		p.printf("!%d = ", i)
		p.nodeBody(p.whole.nodes[i])
		p.write("\n")
	}
}

func metadataName(name string) string {
	const hexDigits = "0123456789ABCDEF"
	spelled := []byte{'!'}
	for i, c := range []byte(name) {
		if irlex.IsNameByte(c) && (i > 0 || !irlex.IsDigit(c)) {
			spelled = append(spelled, c)
		} else {
			spelled = append(spelled, '\\', hexDigits[c>>4], hexDigits[c&15])
		}
	}
	return string(spelled)
}

func (p *printer) attachments(list Attachments, separator string) {
	for _, a := range list {
		isDebugInfo := a.Name == "dbg" || a.Node.Kind() != ""
		if !isDebugInfo || !p.dropsDebugInfo() {
			p.write(separator, metadataName(a.Name), " ")
			p.node(a.Node)
		}
	}
}

func (p *printer) records(records []*DebugRecord) {
	for _, record := range records {
		if p.dropsDebugInfo() || slices.Contains(record.Args, nil) {
			continue
		}
		p.list("    #dbg_"+record.Kind+"(", len(record.Args), func(i int) { p.metadata(record.Args[i]) }, ")\n")
	}
}

// metadata writes metadata where null is not allowed.
func (p *printer) metadata(metadata Metadata) {
	switch metadata := metadata.(type) {
	case nil:
		p.write("!{}")
	case *Node:
		p.node(metadata)
	case MetadataString:
		p.write("!", quote(string(metadata)))
	case MetadataWord:
		p.write(string(metadata))
	case MetadataValue:
		p.operand(p.whole.inMetadata(metadata.Value))
	}
}

// node writes a reference to a node, or the node itself if it is of a kind that has no number.
func (p *printer) node(node *Node) {
	switch {
	case p.whole == nil && node.isNumbered():
		p.printf("!%d", node.number)
	case p.whole == nil || isWrittenInPlace(node):
		p.nodeBody(node)
	default:
		p.printf("!%d", numberOf(node, &p.whole.nodes, p.whole.nodeNumbers))
	}
}

func isWrittenInPlace(node *Node) bool {
	isNode := func(field Field) bool { _, ok := field.Value.(*Node); return ok }
	return (node.Kind() == "DIExpression" || node.Kind() == "DIArgList") && !slices.ContainsFunc(node.Fields(), isNode)
}

func (p *printer) nodeBody(node *Node) {
	if node.isDistinct() {
		p.write("distinct ")
	}
	if node.Kind() == "" || p.dropsDebugInfo() && !isWrittenInPlace(node) {
		p.tuple(node)
		return
	}
	p.write("!", node.Kind(), "(")
	separator := ""
	for _, field := range node.Fields() {
		name, changed := currentFieldNames[[2]string{node.Kind(), field.Name}]
		if changed && name == "" {
			continue
		}
		p.write(separator)
		p.field(Field{Name: cmp.Or(name, field.Name), Value: field.Value})
		separator = ", "
	}
	p.write(")")
}

// tuple writes a tuple. A specialised node that is being dropped leaves an empty one.
func (p *printer) tuple(node *Node) {
	var members []Field
	if node.Kind() == "" {
		members = node.Fields()
	}
	p.list("!{", len(members), func(i int) { p.field(members[i]) }, "}")
}

func (p *printer) field(field Field) {
	if field.Name != "" {
		p.write(quoteIfNeeded(field.Name), ": ")
	}
	text, isString := field.Value.(MetadataString)
	switch {
	case field.Value == nil || p.isOutOfScope(field.Value):
		p.write("null")
	case isString && field.Name != "":
		p.write(quote(string(text)))
	default:
		p.metadata(field.Value)
	}
}

// isOutOfScope reports whether metadata is a local value, in a node that is written outside its function.
func (p *printer) isOutOfScope(metadata Metadata) bool {
	wrapper, isValue := metadata.(MetadataValue)
	_, isConstant := wrapper.Value.(Constant)
	return isValue && !isConstant && p.whole != nil && p.whole.function == nil
}
