package contract_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/serc/serc"
	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/contract/kinds"
)

func TestACutAtEveryByte(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		values := []any{small(), c.values(kinds.Record{})(3), c.values(kinds.Node{})(1)}
		if c.Walker != nil {
			values = append(values, open())
		}
		for _, v := range values {
			data := c.Encode(t, v)
			for size := range data {
				// The rest stays within the capacity, where a decoder must not look.
				c.Cut(t, v, data[:size])
			}
		}
	})
}

func open() *kinds.Open {
	return &kinds.Open{Value: map[string]any{"a": []any{1.5, "b", nil}}, List: []any{true, []any{}}, Members: map[string]any{"c": "d"}}
}

func TestANumberThatDoesNotFitIsAnError(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		data := c.Encode(t, &kinds.Signed{Items: []struct{ Count int64 }{{1}, {2}, {-3}}})
		if c.Has(contract.Truncates) {
			c.Reads(t, data, &kinds.Unsigned{Items: []struct{ Count uint64 }{{1}, {2}, {1<<64 - 3}}})
		} else if path := c.Refuses(t, new(kinds.Unsigned), data, serc.ErrRange); path != "Unsigned.Items[2].Count" {
			t.Errorf("got the path %s", path)
		}
	})
}

func TestANumberMayRoundButNotOverflow(t *testing.T) {
	eachNamed(t, func(t *testing.T, c subject) {
		c.Reads(t, c.Encode(t, &kinds.Wide{Signed: -128, Unsigned: 65535, Float: 0.1}), &kinds.Narrow{Signed: -128, Unsigned: 65535, Float: 0.1})
		for _, v := range []*kinds.Wide{{Signed: 128}, {Signed: -129}, {Signed: 1 << 32}, {Unsigned: 65536}, {Unsigned: -1}, {Float: 1e39}, {Float: -1e39}} {
			c.Refuses(t, new(kinds.Narrow), c.Encode(t, v), serc.ErrRange)
		}
	})
}

func TestAMethodsErrorComesWithItsPath(t *testing.T) {
	guarded := func(text string) *kinds.Guarded {
		return &kinds.Guarded{Items: []struct{ Code kinds.Code }{{kinds.NewCode("fine")}, {kinds.NewCode(text)}}}
	}
	each(t, func(t *testing.T, c subject) {
		_, mute := c.Append(guarded("mute"), nil)
		deaf := c.Decode(new(kinds.Guarded), c.Encode(t, guarded("deaf")))
		for _, err := range []error{mute, deaf} {
			if path := contract.Fails(t, err, serc.ErrType); path != "Guarded.Items[1].Code" || !errors.Is(err, kinds.ErrCode) {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestAnUnknownFieldIsSkippedUnlessStrict(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		data := c.Encode(t, &kinds.Node{Name: "a", Next: &kinds.Node{}, List: make([]kinds.Node, 2), Map: map[string]kinds.Node{"b": {Name: "c"}}})
		if c.Has(contract.Positional) {
			c.Refuses(t, new(kinds.Label), data, serc.ErrSyntax)
			return
		}
		c.Reads(t, data, &kinds.Label{Name: "a"})
		c.Refuses(t, new(kinds.Label), data, serc.ErrUnknownField, serc.Strict)
		c.Reads(t, c.Encode(t, &kinds.Label{Name: "a"}), &kinds.Node{Name: "a"}, serc.Strict)
	})
}

func TestAFieldGivenTwiceIsReplacedUnlessStrict(t *testing.T) {
	eachNamed(t, func(t *testing.T, c subject) {
		data := c.Encode(t, &kinds.Pair{Xb: true})
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("Xb"), []byte("Xa")), []byte("xb"), []byte("xa"))
		c.Reads(t, data, &kinds.Pair{Xa: true})
		c.Refuses(t, new(kinds.Pair), data, serc.ErrSyntax, serc.Strict)
	})
}

func TestANilPointerDoesNotPanic(t *testing.T) {
	each(t, func(t *testing.T, c subject) {
		c.Refuses(t, (*kinds.Small)(nil), c.Encode(t, small()), serc.ErrType)
		if data, err := c.Append((*kinds.Small)(nil), nil); err == nil {
			c.Reads(t, data, new(kinds.Small))
		} else {
			contract.Fails(t, err, serc.ErrType)
		}
	})
}
