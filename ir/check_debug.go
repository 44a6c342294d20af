package ir

import (
	"slices"
	"strings"
)

// checkDebugInfo refuses the nodes that LLVM cannot read. Debug info that it can read but finds
// wrong draws a remark, since LLVM then discards all of it and keeps the code.
func (c *checker) checkDebugInfo() {
	for _, node := range c.nodes {
		c.refuse(node.pos(), c.since(3.6, checkMembers(node)))
	}
	for node := range c.nodeUses {
		if !node.isDefined() {
			return // that has been reported, and fields that name the node would draw false errors as null
		}
	}
	if c.release < 14 || c.release >= nextRelease { // the tables cover only the releases between
		return
	}
	for _, node := range c.nodes {
		c.refuse(node.pos(), checkNodeSyntax(node))
	}
	if len(c.mistakes) > 0 {
		return
	}
	d := debugChecker{checker: c, owners: map[*Node]*Function{}, subprograms: map[*Node]*Node{}}
	d.checkUnits()
	for _, node := range c.nodes {
		d.remarkDiscarded(node.pos(), d.checkReferences(node))
	}
	for _, global := range c.module.globals {
		d.checkGlobal(global)
	}
}

func checkMembers(node *Node) *Error {
	for _, field := range node.Fields() {
		wrapped, _ := field.Value.(MetadataValue)
		_, isConstant := wrapped.Value.(Constant)
		if wrapped.Value != nil && !isConstant && node.Kind() != "DIArgList" {
			return mistake("a metadata node cannot hold the local value %v", wrapped.Value)
		}
	}
	return nil
}

type debugChecker struct {
	*checker
	units       map[*Node]bool      // those in !llvm.dbg.cu
	owners      map[*Node]*Function // of subprograms
	subprograms map[*Node]*Node     // around the scopes that have been followed
}

func (d *debugChecker) remarkDiscarded(pos Pos, e *Error) {
	if e != nil {
		d.remark(pos, e.withHint("LLVM would discard the module's debug info"))
	}
}

func (d *debugChecker) checkUnits() {
	const list = "llvm.dbg.cu"
	d.units = map[*Node]bool{}
	for _, unit := range d.module.nodesNamed(list) {
		d.units[unit] = true
		if unit.Kind() != "DICompileUnit" {
			d.remarkDiscarded(d.listPositions[list], mistake("!%v must list only !DICompileUnit nodes", list))
		}
	}
	version, _ := asInteger(d.module.moduleFlag("Debug Info Version"))
	const currentVersion = 3
	if len(d.units) > 0 && version.low != currentVersion {
		e := mistake(`the module flag !{i32 2, !"Debug Info Version", i32 3} is missing`)
		d.remarkDiscarded(d.listPositions[list], e)
	}
}

var localScopeKinds = []string{"DISubprogram", "DILexicalBlock", "DILexicalBlockFile"}

// isOfClass reports whether a node may be the value of a field. The class is the field's in tables/debug_nodes.txt.
func isOfClass(node *Node, class string) bool {
	isType := strings.HasSuffix(node.Kind(), "Type")
	switch class {
	case "tuple":
		return node.Kind() == ""
	case "type":
		return isType
	case "local":
		return slices.Contains(localScopeKinds, node.Kind())
	case "scope":
		outerKinds := []string{"DIFile", "DICompileUnit", "DINamespace", "DIModule", "DICommonBlock"}
		return isType || slices.Contains(localScopeKinds, node.Kind()) || slices.Contains(outerKinds, node.Kind())
	}
	return node.Kind() == class || !strings.HasPrefix(class, "DI")
}

func describeClass(class string) string {
	switch class {
	case "local":
		return "a !DISubprogram or a !DILexicalBlock"
	case "tuple", "type", "scope":
		return "a " + class
	}
	return "a !" + class
}

func (d *debugChecker) checkReferences(node *Node) *Error {
	for _, field := range node.Fields() {
		class := nodeSchemas()[node.Kind()].values[field.Name]
		if target := asNode(field.Value); target != nil && !isOfClass(target, class) {
			return mistake("the field %v of !%v must be %v", field.Name, node.Kind(), describeClass(class))
		}
	}
	unit := asNode(node.Field("unit"))
	switch {
	case isSubprogramDefinition(node) && unit == nil:
		return mistake("a !DISubprogram that is a definition needs the field unit")
	case unit != nil && !isSubprogramDefinition(node):
		return mistake("a !DISubprogram that is only a declaration cannot have a unit")
	case unit != nil && !d.units[unit]:
		return mistake("the unit of this !DISubprogram is not listed in !llvm.dbg.cu")
	}
	return nil
}

func (d *debugChecker) checkGlobal(global Global) {
	node := global.common().attachments.Find("dbg")
	f, isFunction := global.(*Function)
	switch {
	case node == nil:
	case !isFunction && node.Kind() != "DIGlobalVariableExpression":
		d.remarkDiscarded(global.Pos(), mistake("the !dbg of %v must be a !DIGlobalVariableExpression", global))
	case !isFunction:
	case node.Kind() != "DISubprogram":
		d.remarkDiscarded(f.pos, mistake("the !dbg of %v must be a !DISubprogram", f))
	case node.isDistinct() == f.IsDeclaration():
		d.remarkDiscarded(f.pos, mistake("the !DISubprogram of %v must be distinct if it is defined, and only then", f))
	case node.isDistinct() && d.owners[node] != nil:
		d.remarkDiscarded(f.pos, mistake("%v has the same !DISubprogram as %v", f, d.owners[node]))
	default:
		d.owners[node] = f
	}
	if !isFunction {
		return
	}
	for in := range f.Instructions() {
		d.remarkDiscarded(in.pos, d.checkLocation(in, node))
		for _, record := range in.Records() {
			d.remarkDiscarded(d.records[record], d.checkRecord(record))
		}
	}
}

// subprogramAround follows a local scope outwards. It returns nil if that leads to no subprogram.
func (d *debugChecker) subprogramAround(scope *Node) *Node {
	var path []*Node
	for scope != nil && scope.Kind() != "DISubprogram" {
		if known, visited := d.subprograms[scope]; visited {
			scope = known
			break
		}
		d.subprograms[scope] = nil // which ends a cycle
		path = append(path, scope)
		scope = asNode(scope.Field("scope"))
	}
	for _, inner := range path {
		d.subprograms[inner] = scope
	}
	return scope
}

func (d *debugChecker) checkLocation(in *Instruction, subprogram *Node) *Error {
	location := in.location
	switch {
	case location == nil && subprogram != nil && in.IsCall():
		callee, isDirect := in.Callee().(*Function)
		mayBeInlined := isDirect && !callee.IsDeclaration() && !callee.linkage.isInterposable()
		if mayBeInlined && callee.attachments.Find("dbg") != nil {
			return mistake("this %v needs a !dbg location, as both its function and %v have debug info", in.op, callee)
		}
	case location == nil:
	case location.Kind() != "DILocation":
		return mistake("the !dbg of an instruction must be a !DILocation")
	case subprogram != nil && location.Field("inlinedAt") == nil && d.subprogramAround(location) != subprogram:
		return mistake("the scope of this !dbg location is not within the !DISubprogram of %v", in.block.function)
	}
	return nil
}

func (d *debugChecker) checkRecord(record *DebugRecord) *Error {
	wanted := recordArguments[record.Kind]
	if len(record.Args) != len(wanted) {
		return mistake("a debug %v takes (%v)", record.Kind, strings.Join(wanted, ", "))
	}
	for i, class := range wanted {
		if node := asNode(record.Args[i]); class != "value" && node.Kind() != class {
			return mistake("this debug %v needs %v", record.Kind, describeClass(class))
		}
	}
	subject := asNode(record.Args[slices.IndexFunc(wanted, func(class string) bool { return class != "value" })])
	if d.subprogramAround(subject) != d.subprogramAround(asNode(record.Args[len(wanted)-1])) {
		return mistake("the !%v and the location of this debug %v are in different subprograms",
			subject.Kind(), record.Kind)
	}
	return nil
}
