package emit

import (
	"bytes"
	"go/format"
	"testing"
)

func TestGofmtInPiecesEqualsGofmt(t *testing.T) {
	var w Block
	w.P("package p")
	for n := range 2000 {
		w.P("\nfunc f%d(a int) int {\nif a>%[1]d {\nreturn a * 2+1\n}\n\nreturn 0\n}", n)
		if n%3 == 0 {
			w.P("\n//T is documented.\n//  - in a list\ntype T%d struct {\nA int // a\nLonger string\n}", n)
		}
	}
	draft := w.text.Bytes()
	if pieces := cutBetweenFunctions(draft); len(pieces) < 3 {
		t.Fatalf("only %d pieces", len(pieces))
	}
	want, _ := format.Source(draft)
	if got, err := Gofmt(draft); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes and %v, want %d", len(got), err, len(want))
	}
	if _, err := Gofmt(append(draft, "\nfunc {"...)); err == nil {
		t.Error("the last piece does not parse, yet there is no error")
	}
}
