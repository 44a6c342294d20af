package libc

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/charset"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// A program can have the locales C and C.UTF-8, and any of the host's that is in UTF-8.
// Of the host's, irrun has only the characters: package charset refuses a call that needs more.

var (
	glibcCategories = []string{
		"LC_CTYPE", "LC_NUMERIC", "LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES", "LC_ALL",
		"LC_PAPER", "LC_NAME", "LC_ADDRESS", "LC_TELEPHONE", "LC_MEASUREMENT", "LC_IDENTIFICATION",
	}
	otherCategories = []string{
		"LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MONETARY", "LC_NUMERIC", "LC_TIME", "LC_MESSAGES",
	}
)

// categories returns the names of the target's categories, by number.
func categories(p *guest.Process) []string {
	if p.Target.System == abi.Linux {
		return glibcCategories
	}
	return otherCategories
}

// categoriesIn returns the real categories that a name stands for.
func categoriesIn(p *guest.Process, category string) []string {
	if category != "LC_ALL" {
		return []string{category}
	}
	return slices.DeleteFunc(slices.Clone(categories(p)), func(each string) bool { return each == category })
}

// localeState has the only two locale_t objects.
type localeState struct{ plain, unicode guest.Pointer }

var locales = guest.NewState[localeState](nil)

func usesUTF8(p *guest.Process) bool { return charset.Of(p).UTF8 }

// namesUTF8 reports whether the name of a locale, such as "de_DE.UTF-8@euro", gives UTF-8 for its codeset.
func namesUTF8(name string) bool {
	codeset, _, _ := strings.Cut(name[strings.LastIndexByte(name, '.')+1:], "@")
	return strings.EqualFold(codeset, "UTF-8") || strings.EqualFold(codeset, "UTF8")
}

// ResolveLocale returns the locale that a request means for one category, or "" if there is none such.
func ResolveLocale(p *guest.Process, category, request string) string {
	const longestName = 255
	if _, rest, found := strings.Cut(request, category+"="); found {
		request, _, _ = strings.Cut(rest, ";")
	}
	for _, variable := range []string{"LC_ALL", category, "LANG"} {
		if request == "" {
			request, _ = setting(p, variable)
		}
	}
	switch {
	case request == "" || request == "C" || request == "POSIX":
		return "C"
	case len(request) > longestName || strings.ContainsAny(request, ";=/"):
		return ""
	case namesUTF8(request) && isBuiltIn(p, request):
		return request
	case !isInstalledLocale(p, request):
		return ""
	case !namesUTF8(request):
		p.Unsupported("the locale %s is not in UTF-8, and irrun has no other encoding but ASCII", request)
	}
	return request
}

// isBuiltIn reports whether a name is the target's for the C locale in UTF-8.
func isBuiltIn(p *guest.Process, name string) bool {
	language, _, _ := strings.Cut(name, ".")
	isWindowsName := p.Target.System == abi.Windows && language == ""
	isDarwinName := p.Target.System == abi.Darwin && name == "UTF-8"
	return language == "C" || isWindowsName || isDarwinName
}

// DescribeLocale names the locale of some categories, which takes a list if they differ.
func DescribeLocale(names map[string]string, categories []string) string {
	first, alike := cmp.Or(names[categories[0]], "C"), true
	settings := make([]string, len(categories))
	for i, category := range categories {
		name := cmp.Or(names[category], "C")
		settings[i] = category + "=" + name
		alike = alike && name == first
	}
	if alike {
		return first
	}
	return strings.Join(settings, ";")
}

func setlocale(p *guest.Process, number uint32, request guest.Pointer) guest.Pointer {
	if int(number) >= len(categories(p)) {
		return failNull(p, errno.EINVAL)
	}
	global, chosen := charset.Global(p), categoriesIn(p, categories(p)[number])
	if !request.IsNull() {
		names := map[string]string{}
		maps.Copy(names, global.Names)
		for _, category := range chosen {
			names[category] = ResolveLocale(p, category, string(p.CStringN(request, longestSetting)))
			if names[category] == "" {
				return failNull(p, errno.ENOENT)
			}
		}
		*global = charset.Charset{UTF8: namesUTF8(names["LC_CTYPE"]), Names: names}
		if p.Target.System == abi.Darwin {
			storeMbCurMax(p, p.AddressOf(darwinMbCurMax))
		}
	}
	return sharedText(p, "the name of a locale", DescribeLocale(global.Names, chosen))
}

const lconvLabel = "the result of localeconv"

// A struct lconv has so many strings, then so many chars, and then padding.
const lconvTexts, lconvChars, lconvPadding = 10, 14, 2

func lconvSize(t *abi.Target) int { return lconvTexts*t.PointerSize + lconvChars + lconvPadding }

var (
	sharedLconv  = &guest.Variable{Name: lconvLabel, Size: lconvSize}
	regionalText = guest.Absent("a regional locale's way to write numbers or money")
)

// localeconv gives the conventions of the C locale: a decimal point, and then nothing but empty strings and CHAR_MAX.
func localeconv(p *guest.Process) guest.Pointer {
	object := p.AddressOf(sharedLconv)
	for field := range lconvTexts {
		convention, text := charset.Money, ""
		switch field {
		case 0: // decimal_point
			convention, text = charset.DecimalPoint, "."
		case 1, 2: // thousands_sep and grouping
			convention = charset.DigitGroups
		}
		value := p.AddressOf(regionalText)
		if convention.IsPlainIn(charset.Of(p).Names[convention.Category]) {
			value = sharedText(p, lconvLabel, text)
		}
		p.StorePointer(pointerSlot(p, object, field), value)
	}
	charMax := uint32(math.MaxInt8)
	if p.Target.System == abi.Linux && (p.Target.Arch == abi.AArch64 || p.Target.Arch == abi.RISCV64) {
		charMax = math.MaxUint8 // char is unsigned there
	}
	narrow.memset(p, pointerSlot(p, object, lconvTexts), charMax, lconvChars)
	return object
}

func localeH() guest.Library {
	return guest.Library{Header: "locale.h", Functions: []guest.Function{
		guest.Func2("setlocale", setlocale),
		guest.Func0("localeconv", localeconv),
	}}
}
