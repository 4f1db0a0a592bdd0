package hessian_test

import (
	"flag"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/test/hessian/model"
	"github.com/serc/serc/test/random"
)

var effort = flag.Int("effort", 1, "multiplies the number of random values")

// source makes the values that Java's classes can hold.
func source(seed int) *random.Source {
	s := random.New(seed)
	random.Use(s, func() time.Time { return s.Time().Truncate(time.Millisecond) })
	random.Use(s, func() model.Color { return model.Color(s.IntN(3)) })
	random.Use(s, func() model.Day { return random.Pick[model.Day](s, "", "MONDAY", "SUNDAY") })
	random.Use(s, func() float32 { return float32(s.Float(32)) + 0 }) // Java writes -0 as 0
	random.Use(s, func() float64 { return s.Float(64) + 0 })
	random.Use(s, func() java.BigDecimal {
		return java.BigDecimal{Value: random.Pick(s, "0", "1E+10", "-0.0010", fmt.Sprintf("%d.50", int64(s.Bits())))}
	})
	random.Use(s, func() *big.Int {
		return random.Pick(s, nil, new(big.Int).Lsh(big.NewInt(int64(s.Bits())), s.UintN(100)))
	})
	random.Use(s, func() any {
		return random.Pick[any](s, nil, random.Value[int32](s), random.Value[int64](s), random.Value[float64](s), s.Text(), true, model.Green,
			&model.User{Name: s.Text()}, []int32{1, -2}, []any{"a", nil}, map[any]any{"key": int64(1)}, random.Value[java.UUID](s))
	})
	return s
}

func everything(s *random.Source) any {
	v := random.Value[model.Everything](s)
	if v.Boxed.C != nil {
		*v.Boxed.C = random.Pick(s, "x", "é", "中")
	}
	return &v
}

// graph returns one of a few nodes that are linked at random.
func graph(s *random.Source) any {
	nodes := make([]*model.Node, 1+s.IntN(40))
	for n := range nodes {
		nodes[n] = &model.Node{V: int32(n)}
	}
	other := func() *model.Node { return random.Pick(s, append(nodes, nil)...) }
	for _, node := range nodes {
		node.Next = other()
		node.Edges = random.Pick(s, nil, []*model.Node{other(), other()})
		node.Named = random.Pick(s, nil, map[string]*model.Node{"a": other(), "b": other()})
		node.Extra = random.Pick[any](s, nil, node, nodes[0], []any{nodes[s.IntN(len(nodes))]})
	}
	return nodes[0]
}

func times(s *random.Source) any {
	at := time.Unix(s.Int64N(4e9), s.Int64N(1e9)).In(time.FixedZone("", 8*3600))
	fixed, date := java.OffsetDateTimeOf(at), java.LocalDateOf(at)
	return &model.Times{
		Instant: java.InstantOf(at), Duration: java.DurationOf(time.Duration(s.Bits())), Period: random.Value[java.Period](s),
		LocalDate: date, LocalTime: java.LocalTimeOf(at), LocalDateTime: java.LocalDateTimeOf(at),
		OffsetTime: java.OffsetTime{LocalTime: fixed.DateTime.Time, ZoneOffset: fixed.Offset}, OffsetDateTime: fixed,
		ZonedDateTime: java.ZonedDateTimeOf(at, "Asia/Taipei"), ZoneOffset: fixed.Offset, Zone: java.ZoneID{ID: "Europe/Paris"},
		Year: java.Year{Year: date.Year}, YearMonth: java.YearMonth{Year: date.Year, Month: date.Month}, MonthDay: java.MonthDay{Month: date.Month, Day: date.Day},
	}
}

func exception(s *random.Source, depth int) error {
	t := java.Throwable{Message: s.Text(), StackTrace: []java.StackTraceElement{
		{DeclaringClass: "main", MethodName: "run", FileName: random.Pick(s, "", "main.go"), LineNumber: s.Int32N(99)},
	}}
	if depth > 0 && s.IntN(3) > 0 {
		t.Cause = exception(s, depth-1)
	}
	if depth > 0 && s.IntN(3) == 0 {
		t.Suppressed = []error{exception(s, depth-1)}
	}
	if s.IntN(3) == 0 {
		return &model.BizError{Throwable: t, Code: s.Int32()}
	}
	t.Class = random.Pick(s, "java.io.IOException", "java.lang.IllegalStateException")
	return &t
}

// chunkedText has an emoji at one of the places around the end of a chunk.
func chunkedText(s *random.Source) any {
	return new(strings.Repeat(random.Pick(s, "a", "é", "中"), 32765+s.IntN(5)) + strings.Repeat("😀", 1+s.IntN(20_000)))
}

func manyClasses(s *random.Source) any {
	var list []any
	for n := range 60 {
		class := fmt.Sprint("t.K", max(n%20, s.IntN(20)*(n/40)))
		list = append(list, &java.Object{Class: class, Fields: []java.Field{{Name: "v", Value: s.Int32()}}})
	}
	return &list
}

// A kind is a sort of value that both Go and peer/Maker.java make. Go's are pointers.
type kind struct {
	name  string
	seeds int
	make  func(*random.Source) any
}

var kinds = []kind{
	{"Everything", 100, everything},
	{"Node", 50, graph},
	{"Times", 20, times},
	{"Outcome", 40, func(s *random.Source) any { return &model.Outcome{Failure: exception(s, 3)} }},
	{"text", 12, chunkedText},
	{"classes", 3, manyClasses},
}
