package ir

import "sync/atomic"

// Metadata is a [*Node], a [MetadataString], a [MetadataWord] or a
// [MetadataValue]. Nil stands for null and for a node that is never defined.
type Metadata interface{ isMetadata() }

// A MetadataString is quoted text.
type MetadataString string

// A MetadataWord is a bare field of a specialised node, as written:
// a number, a truth value, a DWARF name, or flags joined by " | ".
type MetadataWord string

// A MetadataValue wraps a constant, or a local value in a debug record.
type MetadataValue struct{ Value Value }

// A Node is a tuple, or a specialised node such as !DILocation(…).
type Node struct {
	table  *nodeTable // nil if the node is written in place, rather than defined as !N
	number uint32     // that N

	// Most debug info is never looked at, so the parser only skims it, and contents reads it on first use.
	skimmedAt uint32 // the offset of N in a definition that was skimmed, or 0
	parsed    atomic.Pointer[nodeContents]
}

// nodeContents is what the text of a node says.
type nodeContents struct {
	kind     string
	fields   []Field
	pos      Pos // see [Node.pos]
	distinct bool
}

// A Field is one part of a node. Those of tuples and expressions have no name.
type Field struct {
	Name  string
	Value Metadata
}

func (MetadataString) isMetadata() {}
func (MetadataWord) isMetadata()   {}
func (MetadataValue) isMetadata()  {}
func (*Node) isMetadata()          {}

// Kind returns the name of a specialised node, such as "DILocation", or "" for a tuple or nil.
func (n *Node) Kind() string {
	if n == nil {
		return ""
	}
	return n.contents().kind
}

// Fields returns the parts of the node; nil has none. The caller must not change them.
func (n *Node) Fields() []Field {
	if n == nil {
		return nil
	}
	return n.contents().fields
}

// Field returns the value of the named field, or nil if there is none. The node may be nil.
func (n *Node) Field(name string) Metadata {
	for _, field := range n.Fields() {
		if field.Name == name {
			return field.Value
		}
	}
	return nil
}

func (n *Node) isDistinct() bool { return n.contents().distinct }

func (n *Node) isNumbered() bool { return n.table != nil }

// isDefined is false for nil, and for a node that has only been referred to.
func (n *Node) isDefined() bool { return n != nil && (n.skimmedAt != 0 || n.parsed.Load() != nil) }

// pos returns where the node is written. It is slow for one that was skimmed.
func (n *Node) pos() Pos {
	if n.skimmedAt != 0 {
		return n.table.source.posAt(n.skimmedOffset())
	}
	return n.contents().pos
}

// An Attachment is a node hung on an instruction or a global, such as !tbaa.
type Attachment struct {
	Name string
	Node *Node
}

// Attachments is a list of attachments.
type Attachments []Attachment

// Find returns the first node attached under that name, or nil.
func (list Attachments) Find(name string) *Node {
	for _, attachment := range list {
		if attachment.Name == name {
			return attachment.Node
		}
	}
	return nil
}

// A DebugRecord ties a source variable or label to a place in the code, as in #dbg_declare(…).
type DebugRecord struct {
	Kind string     // "declare", "value", "assign", "label" and so on
	Args []Metadata // as written, so the location is last
}

// A MetadataOperand is metadata passed to an intrinsic.
type MetadataOperand struct{ Metadata Metadata }

// Type returns metadata.
func (MetadataOperand) Type() *Type { return metadataType }
