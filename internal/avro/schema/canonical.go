package schema

import (
	"fmt"
	"hash/crc64"
	"strings"
)

// Canonical returns the Parsing Canonical Form of a whole schema.
func Canonical(root *Node) string {
	c := canonical{defined: map[*Node]bool{}}
	c.node(root)
	return c.String()
}

type canonical struct {
	strings.Builder
	defined map[*Node]bool
}

func (c *canonical) printf(format string, args ...any) { fmt.Fprintf(&c.Builder, format, args...) }

func (c *canonical) list(n int, item func(int)) {
	c.printf("[")
	for i := range n {
		if i > 0 {
			c.printf(",")
		}
		item(i)
	}
	c.printf("]")
}

// node quotes names as Go does, which for every valid name is as JSON does.
func (c *canonical) node(n *Node) {
	switch {
	case n.Kind <= String:
		c.printf("%q", n.Kind)
	case n.Kind == Union:
		c.list(len(n.Branches), func(i int) { c.node(n.Branches[i]) })
	case n.Kind == Array:
		c.printf(`{"type":"array","items":`)
		c.node(n.Items)
		c.printf("}")
	case n.Kind == Map:
		c.printf(`{"type":"map","values":`)
		c.node(n.Items)
		c.printf("}")
	case c.defined[n]:
		c.printf("%q", n.Name)
	default:
		c.defined[n] = true
		c.definition(n)
	}
}

func (c *canonical) definition(n *Node) {
	c.printf(`{"name":%q,"type":%q,`, n.Name, n.Kind)
	switch n.Kind {
	case Record:
		c.printf(`"fields":`)
		c.list(len(n.Fields), func(i int) {
			c.printf(`{"name":%q,"type":`, n.Fields[i].Name)
			c.node(n.Fields[i].Type)
			c.printf("}")
		})
	case Enum:
		c.printf(`"symbols":`)
		c.list(len(n.Symbols), func(i int) { c.printf("%q", n.Symbols[i]) })
	default:
		c.printf(`"size":%d`, n.Size)
	}
	c.printf("}")
}

// Fingerprint returns the CRC-64-AVRO of a canonical form. That is a reflected
// CRC whose polynomial is also its initial value, with no final inversion.
func Fingerprint(canonical string) uint64 {
	const polynomial uint64 = 0xc15d213aa4d7a795
	return ^crc64.Update(^polynomial, crc64.MakeTable(polynomial), []byte(canonical))
}
