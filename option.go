package serc

import "github.com/serc/serc/internal/option"

// An Option changes how one call encodes or decodes. A call ignores the options
// that it has no use for. The numeric values mean nothing outside this module.
type Option uint64

const (
	// Deterministic writes map entries in the order of their keys. JSON always does.
	Deterministic Option = option.Deterministic

	// Strict makes an unknown field, or a singular field given twice, an error.
	Strict Option = option.Strict

	// Alias lets decoded strings and byte slices point into the input, which
	// must then stay unchanged for as long as they are in use.
	Alias Option = option.Alias

	// Detach gives every decoded string, slice and pointer an allocation of its
	// own, so that keeping one part of a value keeps no other part alive.
	// It overrides Alias.
	Detach Option = option.Detach

	// Reuse resets the target but keeps its slices, maps and pointers to decode
	// into. The result is that of a fresh decode. The target must own what it
	// refers to: nothing in it may be shared with another value or another part of it.
	Reuse Option = option.Reuse
)

// MaxDepth limits nesting, in encoding and decoding. The default is 10,000.
func MaxDepth(n int) Option { return Option(option.Limit(option.Depth, n)) }

// MaxMemory limits the bytes that one decode may allocate. The default is
// 256 MiB plus 128 times the size of the input.
func MaxMemory(n int) Option { return Option(option.Limit(option.Memory, n)) }

// MaxSize limits the bytes of one encoded message. The default is 256 MiB in a
// stream, and no limit for a message that is already in memory.
func MaxSize(n int) Option { return Option(option.Limit(option.Size, n)) }
