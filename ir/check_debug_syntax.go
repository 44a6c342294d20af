package ir

import (
	_ "embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/irrun/irrun/internal/support/irlex"
)

var (
	//go:embed tables/debug_nodes.txt
	debugNodeTable string
	//go:embed tables/debug_words.txt
	debugWordTable string
)

// A nodeSchema lists the fields of one kind of specialised node.
type nodeSchema struct {
	values   map[string]string // what each field takes, as tables/debug_nodes.txt spells it
	required []string
}

var nodeSchemas = sync.OnceValue(func() map[string]nodeSchema {
	schemas := map[string]nodeSchema{}
	kinds, fields := tableRows(debugNodeTable)
	for i, kind := range kinds {
		schema := nodeSchema{values: map[string]string{}}
		for _, field := range fields[i] {
			field, isRequired := strings.CutPrefix(field, "*")
			name, value, _ := strings.Cut(field, ":")
			schema.values[name] = value
			if isRequired {
				schema.required = append(schema.required, name)
			}
		}
		schemas[kind] = schema
	}
	return schemas
})

var debugWords = sync.OnceValue(func() map[string][]string {
	byFamily := map[string][]string{}
	headings, words := tableRows(debugWordTable)
	for i, heading := range headings {
		prefix, isPrefix := strings.CutSuffix(heading, "*")
		family := strings.TrimSuffix(prefix, "_")
		for _, word := range words[i] {
			if isPrefix {
				word = prefix + word
			}
			byFamily[family] = append(byFamily[family], word)
		}
	}
	return byFamily
})

// checkNodeSyntax checks what LLVM's parser asks of a specialised node.
func checkNodeSyntax(node *Node) *Error {
	switch node.Kind() {
	case "", "DIArgList":
		return nil
	case "DIExpression":
		return checkExpressionWords(node)
	}
	schema, known := nodeSchemas()[node.Kind()]
	if !known {
		kinds := slices.AppendSeq([]string{"DIExpression", "DIArgList"}, maps.Keys(nodeSchemas()))
		return needOneOf("a kind of metadata node", node.Kind(), kinds...)
	}
	seen := map[string]bool{}
	for _, field := range node.Fields() {
		takes, known := schema.values[field.Name]
		switch {
		case field.Name == "":
			return mistake("each field of !%v needs a name, as in 'line: 1'", node.Kind())
		case !known:
			return needOneOf("a field of !"+node.Kind(), field.Name, slices.Sorted(maps.Keys(schema.values))...)
		case seen[field.Name]:
			return mistake("!%v has the field %v twice", node.Kind(), field.Name)
		}
		seen[field.Name] = true
		if e := checkFieldValue(field, takes); e != nil {
			return e
		}
	}
	for _, name := range schema.required {
		if !seen[name] {
			return mistake("!%v needs the field %v", node.Kind(), name)
		}
	}
	mustBeDistinct := node.Kind() == "DICompileUnit" || node.Kind() == "DIAssignID" || isSubprogramDefinition(node)
	switch {
	case mustBeDistinct && !node.isDistinct():
		return mistake("this !%v must be distinct", node.Kind())
	case node.Kind() == "DICompileUnit" && seen["language"] == seen["sourceLanguageName"]:
		return mistake("!DICompileUnit needs either the field language or sourceLanguageName")
	case node.Kind() == "DIFile" && seen["checksumkind"] != seen["checksum"]:
		return mistake("!DIFile needs both of the fields checksumkind and checksum, or neither")
	}
	return nil
}

func isSubprogramDefinition(node *Node) bool {
	if node.Kind() != "DISubprogram" {
		return false
	}
	flags, hasFlags := node.Field("spFlags").(MetadataWord)
	if !hasFlags {
		return node.Field("isDefinition") != MetadataWord("false")
	}
	const definitionBit = 8
	number, _ := strconv.Atoi(string(flags))
	return strings.Contains(string(flags), "DISPFlagDefinition") || number&definitionBit != 0
}

func checkFieldValue(field Field, takes string) *Error {
	word, isWord := field.Value.(MetadataWord)
	switch takes {
	case "any":
		return nil
	case "size":
		if !isWord {
			return nil
		}
		return checkFieldValue(field, "u64")
	case "text":
		if !isString(field.Value) {
			return mistake("the field %v needs text in double quotes", field.Name)
		}
		return nil
	case "u16", "u32", "u64":
		bits, _ := strconv.Atoi(takes[1:])
		if _, err := strconv.ParseUint(string(word), 10, bits); err != nil {
			return mistake("the field %v needs an unsigned number of %v bits", field.Name, bits)
		}
		return nil
	}
	known := debugWords()[takes]
	switch {
	case known == nil && isWord:
		return mistake("the field %v needs metadata, such as !0, but has %v", field.Name, shorten(string(word)))
	case known == nil && field.Value == nil && takes == "local":
		return mistake("the field %v cannot be null", field.Name)
	case known == nil:
		return nil
	}
	for each := range strings.SplitSeq(string(word), " | ") {
		if (!irlex.IsDigits(each) || takes == "bool") && !slices.Contains(known, each) {
			return needOneOf("a value of the field "+field.Name, each, known...)
		}
	}
	return nil
}

func checkExpressionWords(expression *Node) *Error {
	for _, field := range expression.Fields() {
		word, _ := field.Value.(MetadataWord)
		if irlex.IsDigits(string(word)) || slices.Contains(debugWords()["DW_ATE"], string(word)) {
			continue
		}
		e := needOneOf("an operation of !DIExpression or an unsigned number", string(word), debugWords()["DW_OP"]...)
		if e != nil {
			return e
		}
	}
	return nil
}
