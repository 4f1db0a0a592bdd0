package harness

import (
	"compress/gzip"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/serc/serc/internal/difference"
	"github.com/serc/serc/internal/scratch/subject"
)

// A table is the rows for one set of values, verified and ready to be timed.
type table struct {
	*subject.Subject
	values     []any
	rows       []*Row
	verified   map[*Row]Candidate
	operations []*operation
}

func (h *harness) newTable(values []any, candidates []Candidate) *table {
	t := &table{Subject: h.Subject, values: values, verified: map[*Row]Candidate{}}
	for _, c := range candidates {
		row := &Row{Name: c.name, Format: c.format}
		t.rows = append(t.rows, row)
		if err := guarded(func() error { return t.add(row, c) }); err != nil {
			*row = Row{Name: c.name, Format: c.format, Problem: strings.TrimPrefix(err.Error(), "serc: ")}
		}
	}
	return t
}

// add verifies the round trip of every value, and only then adds the row's operations.
func (t *table) add(row *Row, c Candidate) error {
	s, err := c.start(t.values)
	if err != nil {
		return err
	}
	encoded := make([][]byte, len(t.values))
	longest := 0
	for n, v := range t.values {
		got := t.New()
		if encoded[n], err = s.encode(v, nil); err != nil {
			return err
		}
		if err := s.decode(got, encoded[n]); err != nil {
			return fmt.Errorf("it cannot read what it wrote: %w", err)
		}
		for d := range difference.All(v, got) {
			if d.Kind == difference.Changed {
				return fmt.Errorf("the round trip changes %s%s: %s", t.Type.Name(), d.Path, d)
			}
			t.addLoss(row, d, true)
		}
		longest = max(longest, len(encoded[n]))
	}
	row.Size, row.GzipSize = sizes(encoded)
	t.verified[row] = c
	row.Encode = t.operation(func() (func(int) error, error) {
		s, err := c.start(t.values)
		buffer := make([]byte, 0, 2*longest+1024)
		return func(n int) error { _, err := s.encode(t.values[n], buffer); return err }, err
	}, row)
	row.Decode = t.operation(func() (func(int) error, error) {
		s, err := c.start(t.values)
		return func(n int) error { return s.decode(t.New(), encoded[n]) }, err
	}, row)
	if c.view != nil {
		t.addView(row, c.view, encoded)
	}
	return nil
}

// addView adds the rows that read one field in place: one verifies the whole buffer first, and one trusts it.
func (t *table) addView(whole *Row, view *subject.View, encoded [][]byte) {
	var problem string
	for n, v := range t.values {
		want := reflect.ValueOf(v).Elem().FieldByName(view.Field).Interface()
		if err := view.Verify(encoded[n]); err != nil {
			problem = err.Error()
		}
		for d := range difference.All(want, view.Value(encoded[n])) {
			problem = fmt.Sprintf("the view changes %s: %s", view.Field, d)
		}
	}
	add := func(name string, read func(n int) error) {
		row := &Row{Name: whole.Name + name, Format: whole.Format, Field: view.Field, Problem: problem}
		if t.rows = append(t.rows, row); problem == "" {
			row.Decode = t.operation(func() (func(int) error, error) { return read, nil }, row)
		}
	}
	add(" 1 field", func(n int) error {
		err := view.Verify(encoded[n])
		view.Read(encoded[n])
		return err
	})
	add(" 1 field unchecked", func(n int) error { view.Read(encoded[n]); return nil })
}

// sizes returns the mean size of a message, and of one that is compressed on its own.
func sizes(encoded [][]byte) (plain, compressed float64) {
	out := new(appender)
	compressor := gzip.NewWriter(out)
	for _, data := range encoded {
		out.bytes = out.bytes[:0]
		compressor.Reset(out)
		_, _ = compressor.Write(data) // an appender cannot fail
		_ = compressor.Close()
		plain, compressed = plain+float64(len(data)), compressed+float64(len(out.bytes))
	}
	return plain / float64(len(encoded)), compressed / float64(len(encoded))
}

// probe finds what the rows would lose of a time that is more exact than those in the data.
func (t *table) probe(f *filler) {
	v := t.New()
	f.fill(reflect.ValueOf(v).Elem(), t.Type.Name())
	for row, c := range t.verified {
		got := t.New()
		err := guarded(func() error {
			s, err := c.start([]any{v})
			if err != nil {
				return err
			}
			data, err := s.encode(v, nil)
			if err != nil {
				return err
			}
			return s.decode(got, data)
		})
		if err != nil {
			continue // a made-up value proves nothing against a row
		}
		for d := range difference.All(v, got) {
			if d.Kind == difference.Zone || d.Kind == difference.Precision {
				t.addLoss(row, d, false)
			}
		}
	}
}

var index = regexp.MustCompile(`\[("(\\.|[^"\\])*"|[^]]*)\]`)

func (t *table) addLoss(row *Row, d difference.Difference, seen bool) {
	at := slices.IndexFunc(row.Losses, func(l Loss) bool { return l.kind == d.Kind })
	if at < 0 {
		field := t.Type.Name() + index.ReplaceAllString(d.Path, "[]")
		row.Losses = append(row.Losses, Loss{What: describe(d), Field: field, Seen: seen, Grave: d.Kind == difference.Dropped, kind: d.Kind})
	} else if !seen {
		row.Losses[at].What = describe(d) // a time in the data may end in zeros by chance
	}
}

func describe(d difference.Difference) string {
	switch d.Kind {
	case difference.Emptiness:
		return "the difference between nil and empty"
	case difference.Zone:
		return "a time's zone offset"
	case difference.Retyped:
		return "the Go type of a value in an interface"
	case difference.Presence:
		return "the difference between nil and a pointer to zero"
	case difference.Precision:
		return "time below a " + unitOf(d.Got.Interface().(time.Time))
	}
	return "whole fields"
}

// unitOf names the coarsest unit that at is a multiple of.
func unitOf(at time.Time) string {
	switch nanos := time.Duration(at.Nanosecond()); {
	case nanos == 0:
		return "second"
	case nanos%time.Millisecond == 0:
		return "millisecond"
	}
	return "microsecond"
}
