// Package harness is the part of serc compare that runs inside the scratch program, beside the user's type.
package harness

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/serc/serc/internal/scratch/subject"
)

// madeUp is the number of values that stand in for data.
const madeUp = 16

type harness struct {
	*subject.Subject
	Request
	candidates []Candidate
	events     *json.Encoder
	sparse     bool // made-up structs have at most one of their optional fields
}

// Main reads a Request from standard input, and writes Events.
func Main(s *subject.Subject, peers ...Candidate) error {
	h := &harness{Subject: s, candidates: slices.Concat(generated(s), standard(s), peers), events: json.NewEncoder(s.Stdout)}
	if err := json.NewDecoder(os.Stdin).Decode(&h.Request); err != nil {
		return err
	}
	result, err := h.run()
	if err != nil {
		return err
	}
	return h.events.Encode(Event{Result: result})
}

func (h *harness) progress(format string, args ...any) {
	_ = h.events.Encode(Event{Progress: fmt.Sprintf(format, args...)}) // the last event reports a failure
}

func (h *harness) run() (*Result, error) {
	result := &Result{Go: runtime.Version(), Cores: runtime.GOMAXPROCS(0)}
	runtime.GOMAXPROCS(1) // so that the collector's work counts
	if len(h.Records) == 0 {
		h.chooseDensity()
	}
	values, err := h.values()
	if err != nil {
		return nil, err
	}
	if h.Profile != "" {
		return result, h.profile(values)
	}
	growers, err := h.growers()
	if err != nil {
		return nil, err
	}
	result.Values, result.Notes = len(values), h.notes()
	h.progress("verifying round trips")
	table := h.newTable(values, h.candidates)
	table.probe(h.filler(0, true))
	result.Rows, result.Rounds = table.rows, h.measure(table, "measuring", h.Rounds, h.SampleTime)
	if h.Parallel {
		h.measureParallel(table, result.Rounds, result.Cores)
	}
	for _, g := range growers {
		result.Sweeps = append(result.Sweeps, h.sweep(g, result))
	}
	return result, nil
}

// chooseDensity makes values sparse if more codecs take them so. A struct does not show which of its fields form a oneof.
func (h *harness) chooseDensity() {
	refusals := func(sparse bool) (count int) {
		h.sparse = sparse
		values, _ := h.values() // only data can fail
		for _, c := range h.Codecs {
			if slices.ContainsFunc(values, func(v any) bool { return guarded(func() error { _, err := c.Append(v, nil); return err }) != nil }) {
				count++
			}
		}
		return count
	}
	dense := refusals(false)
	h.sparse = dense > 0 && refusals(true) < dense
}

func (h *harness) values() ([]any, error) {
	count := len(h.Records)
	if count == 0 {
		count = madeUp
	}
	values := make([]any, count)
	for n := range values {
		var err error
		if values[n], err = h.value(n); err != nil {
			return nil, fmt.Errorf("%s: the record does not fit %s: %s", h.Records[n].At, h.Type.Name(), strings.TrimPrefix(err.Error(), "json: "))
		}
	}
	return values, nil
}

// value makes the nth value anew, so that it shares no memory with any other.
func (h *harness) value(n int) (any, error) {
	v := h.New()
	if len(h.Records) > 0 {
		return v, json.Unmarshal(h.Records[n].JSON, v)
	}
	h.filler(n, false).fill(reflect.ValueOf(v).Elem(), h.Type.Name())
	return v, nil
}

// notes tells of what makes the figures mean something other than they seem to.
func (h *harness) notes() (notes []string) {
	for _, record := range h.Records {
		strict := json.NewDecoder(bytes.NewReader(record.JSON))
		strict.DisallowUnknownFields()
		if err := strict.Decode(h.New()); err != nil {
			notes = append(notes, fmt.Sprintf("The data has keys that %s has no field for, and they are left out (%s).",
				h.Type.Name(), strings.TrimPrefix(err.Error(), "json: ")))
			break
		}
	}
	routes := h.routes(h.Type)
	if at := slices.IndexFunc(routes, func(r route) bool { return r.to.Kind() == reflect.Struct && hasOwnJSON(r.to) }); at >= 0 {
		notes = append(notes, routes[at].to.Name()+" has its own MarshalJSON or UnmarshalJSON, so the JSON rows measure that in place of their own work.")
	}
	if at := slices.IndexFunc(routes, func(r route) bool { return r.to == reflect.TypeFor[json.RawMessage]() }); at >= 0 {
		notes = append(notes, h.Type.Name()+routes[at].name()+" holds a json.RawMessage, which the other formats carry as bytes and do not parse.")
	}
	return notes
}

// hasOwnJSON reports whether methods write a struct whose fields a library could have written.
func hasOwnJSON(t reflect.Type) bool {
	switch reflect.New(t).Interface().(type) {
	case json.Marshaler, json.Unmarshaler:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return f.IsExported() && !f.Anonymous })
	}
	return false
}
