package hessian

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/internal/raw"
)

// A registration is a Go type that input may ask for by the name of its class.
type registration struct{ *raw.Type }

var (
	registry   sync.Map // from a class's name
	registered atomic.Int64
)

// RegisterClass has interfaces take the class of v as v's type. It returns how
// many registrations came before, or -1 if this is one of them.
func RegisterClass(v POJO) int {
	t := reflect.TypeOf(v)
	if t.Kind() == reflect.Pointer {
		if reflect.ValueOf(v).IsNil() {
			v = reflect.New(t.Elem()).Interface().(POJO)
		}
		t = t.Elem()
	}
	if old, ok := registry.Swap(v.JavaClassName(), &registration{raw.TypeOf(t)}); ok && old.(*registration).Type.Type == t {
		return -1
	}
	return int(registered.Add(1) - 1)
}

func lookUp(class string) *registration {
	found, _ := registry.Load(class)
	r, _ := found.(*registration)
	return r
}

func init() {
	for _, v := range []POJO{
		java.BigDecimal{}, java.StackTraceElement{}, java.SQLDate{}, java.SQLTime{}, java.SQLTimestamp{},
		java.Instant{}, java.Duration{}, java.Period{}, java.LocalDate{}, java.LocalTime{}, java.LocalDateTime{}, java.ZoneOffset{},
		java.ZoneID{}, java.OffsetTime{}, java.OffsetDateTime{}, java.ZonedDateTime{}, java.Year{}, java.YearMonth{}, java.MonthDay{},
	} {
		RegisterClass(v)
	}
	registered.Store(0)
}
