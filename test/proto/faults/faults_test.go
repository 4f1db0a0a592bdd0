// Package faults_test gives code from .proto files the values that have broken other generators.
package faults_test

import (
	"testing"
	"time"

	gogoproto "github.com/gogo/protobuf/proto"

	"github.com/serc/serc/encoding/proto"
	"github.com/serc/serc/test/proto/bench/gen/asgogo"
	"github.com/serc/serc/test/proto/bench/gen/official"
	faults "github.com/serc/serc/test/proto/faults/gen"
)

func TestNilInAOneof(t *testing.T) {
	for name, c := range map[string]struct {
		v    proto.Message
		want string
	}{
		"beside, a wrapper that holds nil": {&official.Variant{Kind: &official.Variant_List{}}, "\x2a\x00"},
		"beside, a nil wrapper":            {&official.Variant{Kind: (*official.Variant_List)(nil)}, ""},
		"gogo, a nil wrapper":              {&asgogo.Variant{Kind: (*asgogo.Variant_List)(nil)}, ""},
	} {
		if got, err := proto.Marshal(c.v); err != nil || string(got) != c.want {
			t.Errorf("%s: got %x, %v; want %x", name, got, err, c.want)
		}
	}
}

func TestCloneCopiesATimeInAnyZone(t *testing.T) {
	at := time.Date(2026, 3, 1, 9, 30, 0, 1, time.FixedZone("EST", -5*3600))
	event := &faults.Event{At: at, Until: &at}
	if clone := gogoproto.Clone(event).(*faults.Event); !clone.At.Equal(at) || !clone.Until.Equal(at) || clone.Until == event.Until || event.At != at || event.Until.Location() == time.UTC {
		t.Errorf("got %v and %v, want copies of %v", clone.At, clone.Until, at)
	}
}
