package datum

import (
	"math"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/internal/avro/limit"
	"github.com/serc/serc/internal/avro/schema"
	"github.com/serc/serc/wire/avro"
)

// An Object is a record's fields in the order of the schema, or a map's entries in that of the data.
type Object []Member

// A Member is a field or an entry.
type Member struct {
	Name  string
	Value any
}

// A Decimal is an exact number such as -12.50, with all the digits of its scale.
type Decimal string

// valueCost is the memory of a value in a tree: its slot, growth included, and its box.
const valueCost = 96

// Read returns the value that src encodes. It is nil, or a bool, int32, int64,
// float32, float64, string, []byte, []any or Object. An enum is its symbol and a
// union its branch. Logical types give a time.Time in UTC, a time.Duration, a
// Decimal, and a UUID as a string.
func Read(n *schema.Node, src []byte, opts ...serc.Option) (value any, err error) {
	var s scanner
	i := s.Start(src, opts)
	if i >= 0 {
		value, i = s.read(n, i)
	}
	if err := s.Finish(i, nil); err != nil {
		return nil, err
	}
	return value, nil
}

func scalar[T any](i int, read func(int, *T) int) (value T, end int) {
	end = read(i, &value)
	return value, end
}

func (s *scanner) read(n *schema.Node, i int) (any, int) {
	if !s.Spend(valueCost) {
		return nil, s.TooBig(i)
	}
	if n.Meaning != schema.Plain && n.Precision <= limit.Precision {
		return s.readLogical(n, i)
	}
	switch n.Kind {
	case schema.Boolean:
		return scalar(i, s.Bool)
	case schema.Int:
		return scalar(i, s.Int32)
	case schema.Long:
		return s.Long(i)
	case schema.Float:
		return scalar(i, s.Float32)
	case schema.Double:
		return scalar(i, s.Float64)
	case schema.Bytes:
		return scalar(i, s.Bytes)
	case schema.String:
		return scalar(i, s.String)
	case schema.Fixed:
		return s.readFixed(n, i)
	case schema.Record:
		return s.readRecord(n, i)
	case schema.Array:
		return s.readArray(n, i)
	case schema.Map:
		return s.readMap(n, i)
	case schema.Enum:
		var symbol int
		if i, symbol = s.Index(i, len(n.Symbols)); i >= 0 {
			return n.Symbols[symbol], i
		}
	case schema.Union:
		var branch int
		if i, branch = s.Index(i, len(n.Branches)); i >= 0 {
			return s.read(n.Branches[branch], i)
		}
	}
	return nil, i
}

func (s *scanner) readFixed(n *schema.Node, i int) (data []byte, end int) {
	if end = s.Pass(i, n.Size); end >= 0 {
		end = s.Blob(i, end, &data)
	}
	return data, end
}

func (s *scanner) readLogical(n *schema.Node, i int) (any, int) {
	switch {
	case n.Meaning == schema.Decimal:
		start, end := s.extent(n, i)
		var text string
		if end >= 0 {
			end = s.DecimalAt(start, end, &text, n.Precision, n.Scale)
		}
		return Decimal(text), end
	case n.Meaning == schema.UUID && n.Kind == schema.String:
		return scalar(i, s.String)
	case n.Meaning == schema.UUID:
		id, end := s.readFixed(n, i)
		if end < 0 {
			return nil, end
		}
		return string(new(avro.Encoder).UUID(nil, id)[1:]), end // without the length
	case n.Meaning == schema.Span:
		x, end := s.Long(i)
		if most := math.MaxInt64 / int64(n.Unit); n.Unit > 1 && (x > most || x < -most) {
			return nil, s.Overflow(i, "time.Duration")
		}
		return time.Duration(x) * n.Unit, end
	case n.Kind == schema.Int:
		return scalar(i, s.Date)
	}
	return scalar(i, func(i int, p *time.Time) int { return s.Timestamp(i, p, n.Unit) })
}

// extent returns where the content of a string, bytes or a fixed lies.
func (s *scanner) extent(n *schema.Node, i int) (start, end int) {
	if n.Kind == schema.Fixed {
		return i, s.Pass(i, n.Size)
	}
	return s.Extent(i)
}

func (s *scanner) readRecord(n *schema.Node, i int) (Object, int) {
	if i = s.enterRecord(i, len(n.Fields)); i < 0 {
		return nil, i
	}
	record := Object{}
	for _, f := range n.Fields {
		member := Member{Name: f.Name}
		if member.Value, i = s.read(f.Type, i); i < 0 {
			return nil, s.In(f.Name)
		}
		record = append(record, member)
	}
	s.Leave()
	return record, i
}

func (s *scanner) readArray(n *schema.Node, i int) ([]any, int) {
	items := []any{}
	i, left := s.begin(n, i)
	for left != 0 {
		var item any
		if item, i = s.read(n.Items, i); i < 0 {
			return nil, s.At(len(items))
		}
		items = append(items, item)
		i, left = s.NextElement(i, left)
	}
	return items, i
}

func (s *scanner) readMap(n *schema.Node, i int) (Object, int) {
	entries := Object{}
	i, left := s.begin(n, i)
	for left != 0 {
		var entry Member
		if i = s.String(i, &entry.Name); i < 0 {
			return nil, i
		}
		if entry.Value, i = s.read(n.Items, i); i < 0 {
			return nil, s.AtKey(entry.Name)
		}
		entries = append(entries, entry)
		i, left = s.NextEntry(i, left)
	}
	return entries, i
}
