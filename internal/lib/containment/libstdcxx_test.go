package containment

import "strings"

type libstdcxxKit struct{}

func (libstdcxxKit) standardStreams() []string {
	return []string{"_ZSt3cin", "_ZSt4cout", "_ZSt4wcin", "_ZSt5wcout"}
}

func (libstdcxxKit) string(c *caller, w width) value {
	if w == "" {
		const constructor = "std::string::basic_string(char const*, std::allocator<char> const&)"
		return c.construct(constructor, c.text(pick(c, texts)))
	}
	const constructor = "std::wstring::basic_string(wchar_t const*, std::allocator<wchar_t> const&)"
	return c.construct(constructor, c.wideText(pick(c, texts)))
}

func (libstdcxxKit) stream(c *caller, w width, class string) value {
	constructor := "std::" + string(w) + class + "::basic_" + class
	if strings.HasSuffix(class, "fstream") {
		return c.construct(constructor+"(char const*, std::_Ios_Openmode)", c.path(), inAndOut)
	}
	return c.construct(constructor+"(std::"+string(w)+"string const&, std::_Ios_Openmode)", w.string(c), inAndOut)
}

func (libstdcxxKit) facet(c *caller, class string) value {
	return c.build("std::use_facet<"+class+">(std::locale const&)", c.locale())
}
