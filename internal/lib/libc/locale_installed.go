package libc

import (
	"bytes"
	"encoding/binary"
	"strings"

	"github.com/irrun/irrun/internal/engine/guest"
)

// isInstalledLocale reports whether a native program on this host would find a locale. A sandbox has none.
func isInstalledLocale(p *guest.Process, name string) bool {
	folders := []string{"/usr/lib/locale", "/usr/share/locale"} // glibc's, and that of macOS
	if own, _ := setting(p, "LOCPATH"); own != "" {
		folders = strings.Split(own, ":")
	}
	for _, folder := range folders {
		for _, spelling := range []string{name, normalizeCodeset(name)} {
			if _, err := p.Host.Stat(folder+"/"+spelling+"/LC_CTYPE", true); err == nil {
				return true
			}
		}
	}
	return bytes.Contains(archivedLocaleNames(p), []byte("\x00"+normalizeCodeset(name)+"\x00"))
}

// normalizeCodeset spells "de_DE.UTF-8@euro" as glibc stores it, "de_DE.utf8@euro".
func normalizeCodeset(name string) string {
	language, codeset, hasCodeset := strings.Cut(name, ".")
	if !hasCodeset {
		return name
	}
	return language + "." + strings.ToLower(strings.ReplaceAll(codeset, "-", ""))
}

// archivedLocaleNames returns the names in glibc's archive of locales, each between two NULs.
func archivedLocaleNames(p *guest.Process) []byte {
	const archive, namesField, mostBytes = "/usr/lib/locale/locale-archive", 20, 1 << 20
	fields := readHostFile(p, archive, namesField, 8)
	if len(fields) < 8 {
		return nil
	}
	offset, size := binary.LittleEndian.Uint32(fields), binary.LittleEndian.Uint32(fields[4:])
	return append([]byte{0}, readHostFile(p, archive, int64(offset), min(int64(size), mostBytes))...)
}
