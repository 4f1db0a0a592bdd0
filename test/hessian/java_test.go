package hessian_test

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"reflect"
	"regexp"
	"testing"
	"time"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian"
	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/hessian/model"
)

func eachKind(t *testing.T, test func(t *testing.T, p *peer, k kind, seed int)) {
	eachPeer(t, func(t *testing.T, p *peer) {
		for _, k := range kinds {
			if k.name == "Times" && p == caucho {
				continue // it has no java.time
			}
			t.Run(k.name, func(t *testing.T) {
				for seed := range k.seeds * *effort {
					test(t, p, k, seed)
				}
			})
		}
	})
}

func decoded(t *testing.T, data []byte, target any, opts ...serc.Option) any {
	t.Helper()
	if err := hessian.Unmarshal(data, target, opts...); err != nil {
		t.Fatalf("%.300x: %v", data, err)
	}
	return target
}

func TestValuesGoToJavaAndBack(t *testing.T) {
	eachKind(t, func(t *testing.T, p *peer, k kind, seed int) {
		v := k.make(source(seed))
		want := describe(v)
		back := p.check(t, must(hessian.Marshal(v, p.dialect)), want)
		describes(t, decoded(t, back, contract.Blank(v)), want)
	})
}

func TestValuesComeFromJavaAndGoBack(t *testing.T) {
	eachKind(t, func(t *testing.T, p *peer, k kind, seed int) {
		made := p.call(t, "make %s %d", k.name, seed)
		data, want := unhex(made[0]), made[1]
		for _, target := range []any{contract.Blank(k.make(source(0))), new(any)} {
			describes(t, decoded(t, data, target), want)
			p.check(t, must(hessian.Marshal(target, p.dialect)), want)
		}
		// That would give hessian-lite 3 its own bytes, with references after a UUID.
		if p != lite3 || k.name != "Everything" {
			p.check(t, must(hessian.Marshal(decoded(t, data, new(any), hessian.Generic))), want)
		}
	})
}

func TestJavaGivesAValueInAnObjectItsClass(t *testing.T) {
	eachPeer(t, func(t *testing.T, p *peer) {
		rows := [][2]any{
			{int32(1), "java.lang.Integer"}, {1, "java.lang.Long"}, {uint32(1), "java.lang.Long"}, {1.5, "java.lang.Double"},
			{time.Unix(60, 0), "java.util.Date"}, {[]byte{}, "byte[]"}, {big.NewInt(-7), "java.math.BigInteger"},
			{java.BigDecimal{Value: "1.0"}, "java.math.BigDecimal"}, {java.UUID{1}, "java.util.UUID"}, {java.Locale("zh_CN"), "java.util.Locale"},
			{java.SQLTimestamp{Value: time.Unix(1, 0)}, "java.sql.Timestamp"}, {model.Day("MONDAY"), "java.time.DayOfWeek"},
			{[]int32{1}, "int[]"}, {[]int{1}, "long[]"}, {[]int16{1}, "short[]"}, {[2]float32{}, "float[]"}, {[]bool{true}, "boolean[]"},
			{[][]string{{"a"}}, "java.lang.String[][]"}, {[][]byte{{1}}, "byte[][]"}, {[]time.Time{{}}, "java.util.Date[]"},
			{[]*int32{nil}, "java.lang.Integer[]"}, {[]model.User{{}}, "t.User[]"}, {&model.Users{nil}, "t.User[]"}, {model.Names{"a"}, "java.lang.String[]"},
			{[]model.Color{model.Blue}, "t.Color[]"}, {[]*big.Int{nil}, "java.math.BigInteger[]"},
			{[]any{1}, "java.util.ArrayList"}, {model.Queue{"a"}, "java.util.LinkedList"}, {map[string]struct{}{"a": {}}, "java.util.HashSet"},
			{java.List{Type: "java.util.TreeSet", Items: []any{"a"}}, "java.util.TreeSet"},
			{map[string]int{}, "java.util.HashMap"}, {model.Inner{}, "java.util.HashMap"}, {model.Sorted{1: "a"}, "java.util.TreeMap"},
			{errors.New("no"), "java.lang.RuntimeException"}, {&model.BizError{}, "t.BizEx"},
		}
		if p == caucho {
			rows = append(rows, [][2]any{{int8(1), "java.lang.Byte"}, {int16(1), "java.lang.Short"}, {float32(1.1), "java.lang.Float"}}...)
		}
		for _, row := range rows {
			if got, err := p.try(t, "read %x", must(hessian.Marshal(row[0], p.dialect))); err != nil || got[1] != row[1] {
				t.Errorf("%T: got %v, %v; want %s", row[0], got, err, row[1])
			}
			// Both sides must count the same slots for it. hessian-lite 3 reads a UUID without counting it.
			if _, isUUID := row[0].(java.UUID); isUUID && p == lite3 {
				continue
			}
			user := &model.User{Name: "after"}
			got, err := p.try(t, "read %x", must(hessian.Marshal([]any{row[0], user, user}, p.dialect)))
			if err != nil || !regexp.MustCompile(`'after',tags:null},#\d+]$`).MatchString(got[0]) {
				t.Errorf("a reference after a %T: got %v, %v", row[0], got, err)
			}
		}
	})
}

func TestGoErrorsReachJavaWithTheirCauses(t *testing.T) {
	eachPeer(t, func(t *testing.T, p *peer) {
		const class = "java.lang.RuntimeException"
		want := &model.Outcome{Failure: &java.Throwable{Class: class, Message: "saving: EOF", Cause: &java.Throwable{Class: class, Message: "EOF"}}}
		back := p.check(t, must((&model.Outcome{Failure: fmt.Errorf("saving: %w", io.EOF)}).AppendHessian(nil)), describe(want))
		got := decoded(t, back, new(model.Outcome)).(*model.Outcome)
		if cause := errors.Unwrap(got.Failure); cause.Error() != class+": EOF" || errors.Unwrap(cause) != nil {
			t.Errorf("got the cause %v", cause)
		}
	})
}

func TestTheArgumentsOfACallShareTheirTables(t *testing.T) {
	eachPeer(t, func(t *testing.T, p *peer) {
		user := &model.User{Name: "Ann", Tags: []string{"x"}}
		arguments := []any{"2.0.2", user, []int32{1}, model.Green, &model.User{Name: "Bo"}, []any{user, model.Green}, []int32{2}, user}
		e := hessian.NewEncoder()
		for _, v := range arguments {
			if err := e.Encode(v); err != nil {
				t.Fatal(err)
			}
		}
		answer := p.call(t, "call %d %x", len(arguments), e.Buffer())
		describes(t, arguments, answer[1])
		var got []any
		d := hessian.NewDecoder(unhex(answer[0]))
		for range arguments {
			got = append(got, must(d.Decode()))
		}
		if _, err := d.Decode(); err != io.EOF || !reflect.DeepEqual(got, arguments) {
			t.Errorf("got %v, then %v", got, err)
		}
		describes(t, got, answer[1])
	})
}
