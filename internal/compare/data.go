package compare

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/serc/serc/internal/compare/harness"
	"github.com/serc/serc/internal/infer"
	"github.com/serc/serc/internal/sample"
	"github.com/serc/serc/internal/scratch"
)

var (
	//go:embed builtin/order.go
	builtinType []byte
	//go:embed builtin/order.json
	builtinData []byte
)

// Records are measured until there are this many, or they have this many bytes.
const maxRecords, maxBytes = 1000, 1 << 20

// target returns the type to measure. Unless it is the user's, it also reads the data.
func (c *comparison) target(ctx context.Context) (scratch.Target, error) {
	if c.Type != "" {
		return scratch.Target{Pattern: c.Pattern, Type: c.Type}, nil
	}
	if len(c.Data) == 0 {
		c.Request.Records = []harness.Record{{JSON: builtinData}}
		c.report.Data = "the built-in sample; name a JSON file or a Go type to measure your own"
		return scratch.Target{Type: "Order", Source: builtinType}, nil
	}
	var samples infer.Samples
	if err := c.read(ctx, samples.Add); err != nil {
		return scratch.Target{}, err
	}
	c.report.Inferred = true
	source, err := samples.Go(infer.Options{Package: "sample", Name: "Record", Loose: true})
	return scratch.Target{Type: "Record", Source: source}, err
}

// typedData reads the data for the user's own type.
func (c *comparison) typedData(ctx context.Context) error {
	if len(c.Data) == 0 {
		c.report.Data = fmt.Sprintf("made-up values (seed %d); give --data sample.json to measure real ones", c.Request.Seed)
		return nil
	}
	if c.Arrays == sample.AutoArrays && c.isList() {
		c.Arrays = sample.KeepArrays
	}
	return c.read(ctx, func(sample.Record) error { return nil })
}

// read shows every record to visit, and keeps the first ones. An interrupt does not wait for standard input.
func (c *comparison) read(ctx context.Context, visit func(sample.Record) error) error {
	c.Progress("reading")
	total, size := 0, 0
	done := make(chan error, 1)
	go func() {
		done <- sample.Each(c.Data, c.Stdin, c.Arrays, func(r sample.Record) error {
			if total++; total <= maxRecords && size < maxBytes {
				// A json.RawMessage would keep the file's white space.
				var compact bytes.Buffer
				if err := json.Compact(&compact, r.JSON); err != nil {
					return r.Errorf(0, "%v", err)
				}
				c.Request.Records = append(c.Request.Records, harness.Record{At: r.At.String(), JSON: compact.Bytes()})
				size += compact.Len()
			}
			return visit(r)
		})
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-done:
		if err != nil {
			return err
		}
	}
	names := slices.Clone(c.Data)
	if at := slices.Index(names, "-"); at >= 0 {
		names[at] = "standard input"
	}
	switch files, kept := strings.Join(names, ", "), len(c.Request.Records); {
	case total == 0:
		return fmt.Errorf("there is no record in %s; give at least one JSON value", files)
	case total == 1:
		c.report.Data = files
	case kept == total:
		c.report.Data = fmt.Sprintf("the %d records of %s", total, files)
	default:
		c.report.Data = fmt.Sprintf("the first %d of the %d records of %s", kept, total, files)
	}
	return nil
}
