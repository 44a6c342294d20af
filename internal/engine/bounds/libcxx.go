package bounds

// The names of libc++'s fields have changed between versions, but not their offsets.
var libcxx = library{
	namespaces: []string{"St3__1"},
	std:        "std::__1::",
	classes: []class{
		{mangled: "St3__16vectorIb", name: "vector", storage: Counted, offset: 8, hasAllocator: true},
		{mangled: "St3__16vectorI", name: "vector", storage: Vector, hasAllocator: true},
		{mangled: "St3__15dequeI", name: "deque", storage: Counted, offset: 40, hasAllocator: true},
		{mangled: "St3__14listI", name: "list", storage: Counted, offset: 16, hasAllocator: true},
		{mangled: "St3__112basic_stringI", name: "string", storage: ShortOrLong, offset: 8, hasAllocator: true},
		{mangled: "St3__117basic_string_viewI", name: "string_view", storage: Counted, offset: 8},
		{mangled: "St3__14spanI", name: "span", storage: Counted, offset: 8},
		{mangled: "St3__15arrayI", name: "array", storage: Fixed},
		{mangled: "St3__18optionalI", name: "optional", storage: Flagged},
	},
	adaptors:  []string{"St3__15stackI", "St3__15queueI", "St3__114priority_queueI"},
	addressOf: []string{"St3__19addressof"},
	optional:  "struct.std::__1::__optional_destruct_base",

	vector:             "St3__16vectorI",
	vectorIterator:     "St3__111__wrap_iterI",
	vectorIteratorType: "class.std::__1::__wrap_iter",
	iteratorParameter:  "NS_11__wrap_iterI",
	iteratorOperators: []string{
		"St3__1eq", "St3__1ne", "St3__1lt", "St3__1gt", "St3__1le", "St3__1ge", "St3__1ss", "St3__1mi",
	},
	treeIterators: []string{
		"St3__114__map_iteratorI", "St3__120__map_const_iteratorI",
		"St3__115__tree_iteratorI", "St3__121__tree_const_iteratorI",
	},
	comparisons: []string{"St3__1eq", "St3__1ne", "St3__1lt"},
}
