package hessian_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/serc/serc/encoding/hessian"
	"github.com/serc/serc/test/corpus"
)

// A vector is a value as some of the libraries write it.
type vector struct {
	Name, Hex string
	Writers   []string
}

func vectors(t *testing.T) (all []vector) {
	lines := json.NewDecoder(must(gzip.NewReader(bytes.NewReader(corpus.Read(t, corpus.Glob(t, "hessian/vectors.jsonl.gz")[0])))))
	for lines.More() {
		var v vector
		if err := lines.Decode(&v); err != nil {
			t.Fatal(err)
		}
		all = append(all, v)
	}
	return all
}

func TestTheCorpusDecodesToWhatJavaReads(t *testing.T) {
	all := vectors(t)
	eachPeer(t, func(t *testing.T, p *peer) {
		for _, v := range all {
			if slices.Contains(v.Writers, p.name) {
				t.Run(v.Name, func(t *testing.T) { readsAsJava(t, p, v) })
			}
		}
	})
}

// unreadable lists what libraries write and cannot read back.
var unreadable = map[string][]*peer{"list_of": {lite3, caucho}, "map_of": {lite3, caucho}, "list_iter": {lite4, lite3}}

func readsAsJava(t *testing.T, p *peer, v vector) {
	got, opts := new(any), hessian.Generic
	if !strings.HasSuffix(v.Name, "_listkey") { // no Go map has such a key
		opts = 0
	}
	decoded(t, unhex(v.Hex), got, opts)
	want, err := p.try(t, "read %s", v.Hex)
	if err != nil {
		if !slices.Contains(unreadable[v.Name], p) {
			t.Fatal(err)
		}
		return
	}
	if v.Name == "shadow_basenull" {
		want[0] = strings.Replace(want[0], "name:null", "name:''", 1) // the field of model.Child is not a pointer
	}
	if opts == 0 {
		describes(t, got, want[0])
	}
	p.check(t, must(hessian.Marshal(got, p.dialect)), want[0])
}

func TestTheCorpusEncodesBackByteForByte(t *testing.T) {
	for _, v := range vectors(t) {
		data := unhex(v.Hex)
		back := must(hessian.Marshal(decoded(t, data, new(any), hessian.Generic)))
		// Java cuts binaries where its buffer ends, and does not count an iterator's elements.
		if free := strings.HasPrefix(v.Name, "bin") && len(data) > 4096 || v.Name == "list_iter"; !free && !bytes.Equal(back, data) {
			t.Errorf("%s:\n got %.200x\nwant %.200x", v.Name, back, data)
		}
	}
}
