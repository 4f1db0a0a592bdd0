package every

import (
	"errors"
	"io"
	"testing"

	"github.com/gogo/protobuf/jsonpb"
	"github.com/gogo/protobuf/proto"
	"github.com/gogo/protobuf/protoc-gen-gogo/descriptor"
	"github.com/gogo/protobuf/types"
	golang "github.com/golang/protobuf/proto"
)

// These tests pass on gogo's output too.

func TestUseFileHelpers(t *testing.T) {
	b := make([]byte, 4)
	if at := encodeVarintTwo(b, 4, 300); at != 2 || b[2] != 0xac || b[3] != 2 || sovTwo(300) != 2 || sozTwo(64) != 2 {
		t.Errorf("varint at %d in %x", at, b)
	}
	if n, err := skipTwo([]byte{0x0b, 0x12, 1, 'x', 0x0c, 9}); n != 5 || err != nil {
		t.Errorf("skipped %d of a group: %v", n, err)
	}
	for input, want := range map[string]error{
		"\x0c": ErrUnexpectedEndOfGroupTwo, "\x08": io.ErrUnexpectedEOF,
		"\x08\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01": ErrIntOverflowTwo,
		"\x0a\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01":     ErrInvalidLengthTwo,
	} {
		if _, err := skipTwo([]byte(input)); !errors.Is(err, want) {
			t.Errorf("skip %x: %v, want %v", input, err, want)
		}
	}
}

func TestUseRegistration(t *testing.T) {
	packed, err := types.MarshalAny(&Leaf{Text: "x"})
	if err != nil {
		t.Fatal(err)
	}
	text, err := new(jsonpb.Marshaler).MarshalToString(packed)
	if want := `{"@type":"type.googleapis.com/every.Leaf","text":"x"}`; text != want {
		t.Errorf("%s, %v", text, err)
	}
	if golang.MessageType("every.Leaf") == nil || proto.EnumValueMap("every.Colour")["GREEN"] != 1 {
		t.Error("a type is not registered")
	}
	if file, message := descriptor.ForMessage(&OnlyOne_Inner{}); file.GetName() != "every/two.proto" || message.GetName() != "Inner" {
		t.Errorf("descriptor of %s in %s", message.GetName(), file.GetName())
	}
}

func TestUseExtensions(t *testing.T) {
	m, raw := &Extended{Id: proto.Int32(1)}, &ExtendedBytes{}
	if err := errors.Join(proto.SetExtension(m, E_Remark, proto.String("hi")), proto.SetExtension(raw, E_Offset, proto.Int32(-1))); err != nil {
		t.Fatal(err)
	}
	b, _ := m.Marshal()
	rawBytes, _ := raw.Marshal()
	if string(b) != "\xb0\x09\x01\xa2\x06\x02hi" || string(rawBytes) != "\xa0\x06\x01" {
		t.Errorf("%x and %x", b, rawBytes)
	}
	var back Extended
	if err := back.Unmarshal(b); err != nil || !back.Equal(m) || back.Compare(m) != 0 || back.Compare(&Extended{Id: m.Id}) != 1 {
		t.Errorf("%v, %v", &back, err)
	}
	if remark, err := proto.GetExtension(&back, E_Remark); err != nil || *remark.(*string) != "hi" {
		t.Errorf("%v, %v", remark, err)
	}
}

func TestUseOnlyOneAndFace(t *testing.T) {
	var m OnlyOne
	if text := proto.String("x"); !m.SetValue(text) || m.GetValue().(*OnlyOne_Inner).GetValue() != any(text) || new(OnlyOne).SetValue(1) {
		t.Errorf("%v", &m)
	}
	if face := (&Faced{Size: proto.Int32(3)}); !face.Equal(face.TestProto()) {
		t.Error("the face lost a field")
	}
}
