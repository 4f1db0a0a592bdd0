package hessian_test

import (
	"bytes"
	"io"
	"reflect"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/hessian"
	"github.com/serc/serc/encoding/hessian/java"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/hessian/model"
)

func encodeAll(t *testing.T, e interface{ Encode(any) error }, values ...any) {
	t.Helper()
	for _, v := range values {
		if err := e.Encode(v); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAValueThatFailsLeavesNoTrace(t *testing.T) {
	values := []any{[]int32{1}, &model.User{}, manyClasses(source(1)), graph(source(2)), []string{"a"}}
	clean, troubled := hessian.NewEncoder(), hessian.NewEncoder()
	for _, e := range []*hessian.Encoder{clean, troubled} {
		e.SetOptions(serc.Deterministic)
		for _, v := range values {
			if e == troubled {
				contract.Fails(t, e.Encode([]any{values, make(chan int)}), serc.ErrType)
			}
			encodeAll(t, e, v)
		}
	}
	if !bytes.Equal(troubled.Buffer(), clean.Buffer()) {
		t.Errorf("got %x\nwant %x", troubled.Buffer(), clean.Buffer())
	}
}

func TestACleanEncoderStartsAnew(t *testing.T) {
	e, user := hessian.NewEncoder(), &model.User{Name: "a"}
	for _, clean := range []func(){e.Clean, e.ReuseBufferClean, e.Clean} {
		clean()
		e.Append([]byte{1})
		if encodeAll(t, e, user); !bytes.Equal(e.Buffer(), wire(1, must(hessian.Marshal(user)))) {
			t.Errorf("got %x", e.Buffer())
		}
	}
}

func TestADecoderPassesOverAValueOfTheWrongType(t *testing.T) {
	e, node := hessian.NewEncoder(), &model.Node{V: 1, Extra: &model.User{Name: "a"}, Next: &model.Node{V: 1000}}
	encodeAll(t, e, node, node.Extra, node.Next)
	d := hessian.NewDecoder(e.Buffer())
	var narrow struct{ Next *struct{ V int8 } }
	contract.Fails(t, d.DecodeInto(&narrow), serc.ErrRange)
	if user, next := must(d.Decode()), must(d.Decode()); !reflect.DeepEqual(user, node.Extra) || !reflect.DeepEqual(next, node.Next) {
		t.Errorf("got %v and %v", user, next)
	}
	d.Reset(wire(0x79))
	for range 2 {
		_, err := d.Decode()
		contract.Fails(t, err, serc.ErrTruncated)
	}
	if _, err := d.Reset(nil).Decode(); err != io.EOF {
		t.Errorf("an empty input gave %v", err)
	}
}

func TestATargetMayBeUsedForTheNextValue(t *testing.T) {
	e, first := hessian.NewEncoder(), &model.Node{V: 1}
	encodeAll(t, e, first, &model.Node{V: 2}, &model.Node{V: 3, Next: first})
	d, target := hessian.NewDecoder(e.Buffer()), new(model.Node)
	for range 3 {
		if err := d.DecodeInto(target); err != nil {
			t.Fatal(err)
		}
	}
	if target.V != 3 || target.Next.V != 1 {
		t.Errorf("got %+v", target)
	}
}

func TestAStreamCanShareItsTables(t *testing.T) {
	user := &model.User{Name: "Zoë 🙂"}
	values := []any{user, &java.Object{Class: "t.Other", Fields: []java.Field{}}, []*model.User{user}, []*model.User{{}}, user}
	call, stream := hessian.NewEncoder(), new(bytes.Buffer)
	encodeAll(t, call, values...)
	e := hessian.NewStreamEncoder(stream, hessian.SharedTables)
	for range 2 {
		encodeAll(t, e, values...)
		e.Reset()
	}
	if !bytes.Equal(stream.Bytes(), bytes.Repeat(call.Buffer(), 2)) {
		t.Fatalf("got %x", stream)
	}
	d := hessian.NewStreamDecoder(iotest.TimeoutReader(iotest.OneByteReader(stream)), hessian.SharedTables)
	contract.Fails(t, d.Decode(new(any)), iotest.ErrTimeout)
	for range 2 {
		got := make([]any, len(values))
		for n := range got {
			if err := d.Decode(&got[n]); err != nil {
				t.Fatal(err)
			}
		}
		if d.Reset(); !reflect.DeepEqual(got, values) || got[0] != got[4] {
			t.Errorf("got %v", got)
		}
	}
	if err := d.Decode(new(any)); err != io.EOF {
		t.Errorf("got %v at the end", err)
	}
	limited := hessian.NewStreamDecoder(bytes.NewReader(bytes.Repeat(wire("word"), 3)), hessian.SharedTables, serc.MaxSize(12))
	for _, want := range []bool{true, true, false} {
		if err := limited.Decode(new(string)); (err == nil) != want {
			t.Errorf("got %v", err)
		}
	}
}

// Definitions and their bindings are cached across goroutines, here under one name and in many layouts.
func TestClassesMayBeReadFromManyGoroutines(t *testing.T) {
	var all sync.WaitGroup
	for n := range 8 {
		all.Go(func() {
			data := wire(class("t.User", string(rune('a'+n)), "age"), 0x60, 'N', 0x90+n)
			for range 200 {
				hessian.RegisterPOJO(model.User{})
				var user model.User
				var admin model.Admin
				v, err := hessian.NewDecoder(data).Decode()
				if err != nil || user.DecodeHessian(data) != nil || admin.DecodeHessian(data) != nil || int(user.Age) != n || admin.Age != user.Age || v.(*model.User).Age != user.Age {
					t.Errorf("got %v, %v, %v, %v", user, admin, v, err)
				}
			}
		})
	}
	all.Wait()
}
