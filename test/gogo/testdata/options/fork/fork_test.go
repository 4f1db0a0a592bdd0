package fork

import (
	"bytes"
	"reflect"
	"sort"
	"strings"
	"testing"
)

func TestCastRepeatedChangesOnlyTheType(t *testing.T) {
	m := &Cast{Coins{{"a"}, {}}, Spares{{"b"}}, Steps{-1, 2}, sort.StringSlice{"c", ""}}
	plain := &Uncast{m.Coins, m.Spares, m.Steps, m.Names}
	got, _ := m.Marshal()
	if want, _ := plain.Marshal(); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
	back := new(Cast)
	if err := back.Unmarshal(got); err != nil || !reflect.DeepEqual(back, m) || !back.Equal(m) || back.Compare(m) != 0 {
		t.Errorf("got %v and %v", back, err)
	}
	if want := strings.Replace(plain.String(), "Uncast", "Cast", 1); m.String() != want {
		t.Errorf("got %s, want %s", m, want)
	}
	const tag = "bytes,1,rep,name=coins,proto3,castrepeated=Coins"
	if field := reflect.TypeFor[Cast]().Field(0); field.Type != reflect.TypeOf(m.GetCoins()) || field.Type.Name() != "Coins" || field.Tag.Get("protobuf") != tag {
		t.Errorf("the field is %v with the tag %s", field.Type, field.Tag)
	}
}
