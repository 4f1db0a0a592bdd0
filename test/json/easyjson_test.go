package json_test

import (
	"testing"

	"github.com/mailru/easyjson"

	camel "github.com/serc/serc/test/json/gen/lower_camel_case"
	snake "github.com/serc/serc/test/json/gen/snake_case"
	"github.com/serc/serc/test/random"
)

func TestFlagsNameAndOmitFieldsAsEasyjsonsDo(t *testing.T) {
	values := []interface {
		generated
		easyjson.Marshaler
	}{&snake.Names{}, &camel.Names{}}
	source := random.New(1)
	random.Use(source, func() string { return random.Pick(source, "", "text") })
	for range 20 {
		values = append(values, new(random.Value[snake.Names](source)), new(random.Value[camel.Names](source)))
	}
	for _, value := range values {
		want, wantErr := easyjson.Marshal(value)
		if got, err := value.AppendJSON(nil); string(got) != string(want) || err != nil || wantErr != nil {
			t.Errorf("got  %s, %v\nwant %s, %v", got, err, want, wantErr)
		}
	}
}
