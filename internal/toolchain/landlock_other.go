//go:build !linux

package toolchain

import "errors"

func withReadsLimited([]string, func() error) error { return errors.ErrUnsupported }
