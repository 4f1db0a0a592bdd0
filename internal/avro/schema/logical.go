package schema

import (
	"math"
	"strings"
	"time"
)

var timeTypes = map[string]struct {
	kind    Kind
	meaning Meaning
	unit    time.Duration
}{
	"date":             {Int, Instant, 24 * time.Hour},
	"timestamp-millis": {Long, Instant, time.Millisecond},
	"timestamp-micros": {Long, Instant, time.Microsecond},
	"timestamp-nanos":  {Long, Instant, time.Nanosecond},
	"time-millis":      {Int, Span, time.Millisecond},
	"time-micros":      {Long, Span, time.Microsecond},
	"duration-nanos":   {Long, Span, time.Nanosecond},
}

func logicalOf(o object, n *Node) Logical {
	name, _ := o["logicalType"].(string)
	switch t, isTime := timeTypes[strings.Replace(name, "local-timestamp-", "timestamp-", 1)]; {
	case isTime && t.kind == n.Kind:
		return Logical{Meaning: t.meaning, Unit: t.unit, timeName: name}
	case name == "uuid" && (n.Kind == String || n.Kind == Fixed && n.Size == 16):
		return Logical{Meaning: UUID}
	case name == "decimal" && (n.Kind == Bytes || n.Kind == Fixed):
		precision, _ := natural(o["precision"])
		scale, ok := natural(o["scale"])
		fits := n.Kind == Bytes || float64(precision) <= (8*float64(n.Size)-1)*math.Log10(2)
		if (ok || o["scale"] == nil) && precision > 0 && scale <= precision && fits {
			return Logical{Meaning: Decimal, Precision: precision, Scale: scale}
		}
	}
	return Logical{}
}
