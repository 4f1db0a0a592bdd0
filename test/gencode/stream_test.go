package gencode

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/serc/serc"
	"github.com/serc/serc/encoding/gencode"
	"github.com/serc/serc/test/contract"
)

func TestAStreamFramesEachMessageOnce(t *testing.T) {
	var stream bytes.Buffer
	frame, lists := &Frame{strings.Repeat("x", 600), &Frame{Text: "in"}}, &Lists{Text: "hi"}
	for _, m := range []gencode.Message{frame, lists} {
		if err := gencode.NewEncoder(&stream).Encode(m); err != nil {
			t.Fatal(err)
		}
	}
	if want := append(codec.Encode(t, frame), unhex("07 00000000 026869")...); !bytes.Equal(stream.Bytes(), want) {
		t.Fatalf("got %x, want %x", stream.Bytes(), want)
	}
	d := gencode.NewDecoder(iotest.OneByteReader(&stream))
	frame, lists = new(Frame), new(Lists)
	if got := fmt.Sprintln(d.Decode(frame), d.Decode(lists), frame.Inner.Text, lists.Text); got != "<nil> <nil> in hi\n" {
		t.Error(got)
	}
	if err := d.Decode(frame); err != io.EOF {
		t.Errorf("got %v at the end", err)
	}
	contract.Fails(t, gencode.NewDecoder(bytes.NewReader(unhex("0500"))).Decode(frame), serc.ErrTruncated)
	contract.Fails(t, gencode.NewDecoder(bytes.NewReader(unhex("8080808008"))).Decode(frame), serc.ErrLimit)
}
