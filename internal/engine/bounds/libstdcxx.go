package bounds

var libstdcxx = library{
	namespaces: []string{"St", "9__gnu_cxx"},
	std:        "std::",
	classes: []class{
		{mangled: "St6vectorIb", name: "vector", storage: Bits, hasAllocator: true},
		{mangled: "St6vectorI", name: "vector", storage: Vector, hasAllocator: true},
		{mangled: "St5dequeI", name: "deque", storage: Deque, hasAllocator: true},
		{mangled: "St7__cxx114listI", name: "list", storage: Circular, hasAllocator: true},
		{mangled: "St7__cxx1112basic_stringI", name: "string", storage: Counted, offset: 8, hasAllocator: true},
		{mangled: "St17basic_string_viewI", name: "string_view", storage: Counted},
		{mangled: "St4spanI", name: "span", storage: Counted, offset: 8},
		{mangled: "St5arrayI", name: "array", storage: Fixed},
		{mangled: "St8optionalI", name: "optional", storage: Flagged},
	},
	adaptors:  []string{"St5stackI", "St5queueI", "St14priority_queueI"},
	addressOf: []string{"St9addressof", "St11__addressof"},
	optional:  "struct.std::_Optional_payload_base",

	vector:             "St6vectorI",
	vectorIterator:     "9__gnu_cxx17__normal_iteratorI",
	vectorIteratorType: "class.__gnu_cxx::__normal_iterator",
	iteratorParameter:  "N9__gnu_cxx17__normal_iteratorI",
	iteratorOperators:  []string{"9__gnu_cxx"},
	treeIterators:      []string{"St17_Rb_tree_iteratorI", "St23_Rb_tree_const_iteratorI"},
	comparisons:        []string{"9__gnu_cxxeq", "9__gnu_cxxne", "9__gnu_cxxlt", "Steq", "Stne"},
}
