package avro

import (
	"cmp"
	"encoding"
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"time"

	"github.com/serc/serc/internal/fields"
	"github.com/serc/serc/internal/model"
	"github.com/serc/serc/internal/plan"
)

// A leaf is the Detail of a shape that has no parts.
type leaf struct {
	node node // its schema, but for the name
	zero any  // the default that stands for Go's zero value

	// A primitive that takes further arguments gets a function of its own, as an enum does.
	call      *plan.Call
	arguments string
	unit      time.Duration
}

func leafOf(s *plan.Shape) *leaf {
	l, _ := s.Detail.(*leaf)
	return l
}

// resolve chooses the schema and the primitives of a leaf.
func resolve(s *plan.Shape) {
	if s.Kind >= plan.Pointer || s.Kind == plan.Unsupported || s.Kind == plan.Dynamic {
		return
	}
	l := &leaf{}
	s.Detail = l
	precision, scale, isDecimal := decimalOf(s.Words)
	_, isEnum := s.Go.Directive("serc:enum")
	logical := logicalName(s.Words)
	switch {
	case isDecimal:
		l.decimal(s, precision, scale)
	case isEnum:
		l.enum(s)
	case s.Kind == plan.Time:
		l.time(s, cmp.Or(logical, "timestamp-micros"))
	case s.Kind == plan.Duration && strings.HasPrefix(logical, "time-"):
		l.node, l.zero = node{Type: pick(logical == "time-millis", "int", "long"), Logical: logical}, 0
		l.call, l.unit = plan.CallWith[time.Duration]("TimeOfDay"), unitOf(logical)
	case logical == "uuid" || s.Go.Name == "UUID" && s.Kind == plan.ByteArray:
		l.uuid(s)
	}
	if l.node.Type == "" {
		l.plain(s)
	}
	if s.Encode == nil {
		s.Encode, s.Decode = &plan.Call{}, &plan.Call{}
	}
	if logical != "" && !strings.HasPrefix(logical+"(", l.node.Logical+"(") {
		s.Problem = fmt.Sprintf("the avro tag asks for %s, which does not suit %s; remove it, or change the type", logical, s.Go)
	}
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// set gives s a pair of primitives with one name.
func set(s *plan.Shape, call *plan.Call, safe bool) {
	s.Encode, s.Decode = pick(safe, call.Infallible(), call), call
}

func (l *leaf) plain(s *plan.Shape) {
	switch s.Kind {
	case plan.Bool:
		l.node.Type, l.zero = "boolean", false
		set(s, plan.ScalarCall("", reflect.Bool), true)
	case plan.Int, plan.Uint, plan.Duration:
		l.integer(s)
	case plan.Float:
		l.node.Type, l.zero = pick(s.Go.Bits() == 32, "float", "double"), 0
		set(s, plan.ScalarCall("", s.Go.Kind), true)
	case plan.String:
		l.node.Type, l.zero = "string", ""
		set(s, plan.ScalarCall("", reflect.String), false)
	case plan.Bytes:
		l.node.Type, l.zero = "bytes", ""
		set(s, plan.CallWith[[]byte]("Bytes"), true)
	case plan.ByteArray:
		l.fixed(s.Go.Len)
		set(s, &plan.Call{Name: "Fixed", Pass: plan.Sliced}, true)
	case plan.Binary:
		l.node.Type, l.zero = "bytes", ""
		set(s, &plan.Call{Name: "Binary", Pass: plan.Address}, false)
	case plan.Text:
		l.node.Type, l.zero = "string", ""
		set(s, &plan.Call{Name: "Textual", Pass: plan.Address}, false)
	}
}

func (l *leaf) fixed(size int) {
	l.node.Type, l.node.Size, l.zero = "fixed", &size, strings.Repeat("\x00", size)
}

func (l *leaf) integer(s *plan.Shape) {
	t := s.Go
	if t.Kind == reflect.Uint64 && s.Words.Has(fields.Fixed) {
		l.fixed(8)
		set(s, plan.CallWith[uint64]("FixedUint64"), true)
		return
	}
	l.node.Type, l.zero = pick(t.Bits() == 64 || t.Kind == reflect.Uint32, "long", "int"), 0
	s.Encode, s.Decode = plan.CallWith[int64]("Long").Infallible(), plan.ScalarCall("", t.Kind)
	if t.Unsigned() && t.Bits() == 64 {
		s.Encode = plan.CallWith[uint64]("Uint64")
	}
	if s.Kind == plan.Duration {
		l.node.Logical = "duration-nanos" // serc's own, so that resolution knows the unit; others read a plain long
	}
}

func unitOf(logical string) time.Duration {
	units := map[string]time.Duration{"millis": time.Millisecond, "micros": time.Microsecond, "nanos": time.Nanosecond}
	return units[logical[strings.LastIndex(logical, "-")+1:]]
}

func (l *leaf) time(s *plan.Shape, logical string) {
	const zeroSeconds, secondsPerDay = int64(-62135596800), 86400
	switch {
	case logical == "date":
		l.node, l.zero = node{Type: "int", Logical: logical}, zeroSeconds/secondsPerDay
		set(s, plan.CallWith[time.Time]("Date"), false)
	case strings.Contains(logical, "timestamp"):
		l.node, l.unit = node{Type: "long", Logical: logical}, unitOf(logical)
		l.zero = pick(l.unit == time.Nanosecond, 0, zeroSeconds*int64(time.Second/l.unit)) // nanoseconds do not reach the year 1
		l.call = plan.CallWith[time.Time](pick(strings.HasPrefix(logical, "local-"), "LocalTimestamp", "Timestamp"))
		if logical == "timestamp-micros" {
			set(s, plan.CallWith[time.Time]("TimestampMicros"), false)
		}
	}
}

func (l *leaf) uuid(s *plan.Shape) {
	const nilUUID = "00000000-0000-0000-0000-000000000000"
	switch {
	case s.Kind == plan.String:
		l.node.Type, l.zero = "string", nilUUID
		s.Encode, s.Decode = plan.CallWith[string]("UUIDString"), plan.CallWith[string]("String")
	case s.Kind != plan.ByteArray || s.Go.Len != 16:
		return
	case s.Words.Has(fields.Fixed):
		l.plain(s)
	default:
		l.node.Type, l.zero = "string", nilUUID
		set(s, &plan.Call{Name: "UUID", Pass: plan.Sliced}, true)
	}
	l.node.Logical = "uuid"
}

func (l *leaf) decimal(s *plan.Shape, precision, scale int) {
	isText := model.Implements[encoding.TextMarshaler](s.Go) != model.Never && model.Implements[encoding.TextUnmarshaler](s.Go) != model.Never
	switch {
	case s.Go.Is("math/big", "Rat"):
		l.call = &plan.Call{Name: "Rat", Arg: reflect.TypeFor[big.Rat](), Pass: plan.Address}
	case s.Kind == plan.String:
		l.call = plan.CallWith[string]("DecimalString")
	case isText && (s.Kind == plan.Text || s.Kind == plan.Binary):
		l.call = &plan.Call{Name: "DecimalText", Pass: plan.Address}
	default:
		return
	}
	l.node, l.zero = node{Type: "bytes", Logical: "decimal", Precision: precision, Scale: &scale}, "\x00"
	l.arguments = fmt.Sprintf("%d, %d", precision, scale)
}
