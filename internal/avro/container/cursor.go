package container

import (
	"bytes"
	"encoding/binary"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/schema"
	"github.com/serc/serc/internal/stream"
)

// A header's limits do not follow the options, which a caller chooses for blocks.
const (
	maxHeader  = 4 * schema.MaxSize
	maxEntries = 1 << 16
)

// A cursor looks ahead in a stream and consumes nothing. After a failure it returns zeros.
type cursor struct {
	in  *stream.Reader
	at  int
	err error
}

func (c *cursor) long() int64 {
	for c.err == nil {
		switch x, n := binary.Varint(c.in.Unread()[c.at:]); {
		case n > 0:
			c.at += n
			return x
		case n < 0:
			c.err = c.in.Fail(c.at, serc.ErrSyntax, "a varint overflows 64 bits")
		default:
			c.err = c.in.Need(len(c.in.Unread()) + 1)
		}
	}
	return 0
}

func (c *cursor) length() int64 {
	start, n := c.at, c.long()
	if n < 0 {
		c.err = c.in.Fail(start, serc.ErrSyntax, "a count or a length is negative: %d", n)
	}
	return max(n, 0)
}

// take returns the next n bytes, which last until the cursor moves. The caller has bounded n.
func (c *cursor) take(n int64) []byte {
	if c.err == nil {
		c.err = c.in.Need(c.at + int(n))
	}
	if c.err != nil {
		return nil
	}
	c.at += int(n)
	return c.in.Unread()[c.at-int(n) : c.at]
}

func (c *cursor) headerBytes() []byte {
	n := c.length()
	if c.err == nil && n > int64(maxHeader-c.at) {
		c.err = c.in.Fail(c.at, serc.ErrLimit, "the header has more than %d bytes", maxHeader)
	}
	return c.take(n)
}

func (c *cursor) metadata() map[string][]byte {
	entries := map[string][]byte{}
	for count := c.long(); count != 0; count = c.long() {
		if count < 0 {
			count = -count
			c.length() // of the block, in bytes
		}
		for ; count != 0 && c.err == nil; count-- {
			if len(entries) == maxEntries {
				c.err = c.in.Fail(c.at, serc.ErrLimit, "the header has more than %d entries", maxEntries)
			}
			key := string(c.headerBytes())
			entries[key] = bytes.Clone(c.headerBytes())
		}
	}
	return entries
}
