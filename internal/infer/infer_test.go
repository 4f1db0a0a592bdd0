package infer_test

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/serc/serc/internal/infer"
	"github.com/serc/serc/internal/sample"
)

var usual = infer.Options{Package: "model", Name: "Record"}

func samplesOf(tb testing.TB, text string) *infer.Samples {
	tb.Helper()
	var s infer.Samples
	if err := sample.Each(nil, strings.NewReader(text), sample.AutoArrays, s.Add); err != nil {
		tb.Fatal(err)
	}
	return &s
}

var tagsAndComments = regexp.MustCompile("`json:.*|//.*")

// outline returns the types on one line, without their tags.
func outline(t *testing.T, text string, opts infer.Options) string {
	source, err := samplesOf(t, text).Go(opts)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(tagsAndComments.ReplaceAllString(string(source), "")), " ")
}

var shapes = []struct{ name, samples, want string }{
	{"initialisms", `{"user_id":1,"avatarUrl":"","HTTPServer":"","itemIDs":[1],"api-keys":[""],"sha256":"","XMLHttpRequest":1}`,
		"UserID int64 AvatarURL string HTTPServer string ItemIDs []int64 APIKeys []string SHA256 string XMLHTTPRequest int64"},
	{"colliding keys", `{"id":1,"ID":2,"_id":3,"id2":4,"marshalJSON":5,"append_proto":6}`,
		"ID int64 ID2 int64 ID3 int64 Id22 int64 MarshalJSONField int64 AppendProtoField int64"},
	{"odd keys", `{"+1":1,"-1":2,"2fa":3,"größe":4,"名前":5,"$":6,"type":7,"-":8}`,
		"Plus1 int64 Minus1 int64 X2fa int64 Größe int64 X名前 int64 Field int64 Type int64 Field2 int64"},
	{"keys that no tag spells", `{"a\"b":1,"c` + "`" + `d":{"x,y":[]},"":3,"</script>":4,"\n}\nfunc init(){}//":5,"ab":6,"\\":7,"%s":8}`, "func (v *Record) UnmarshalJSON"},
	{"presence", `{"a":1,"b":0,"c":null,"d":null,"e":[],"f":null} {"a":2,"c":"","d":1,"f":[1]} {"a":3,"c":"","f":[]}`,
		"A int64 B *int64 C *string D Optional[*int64] E []json.RawMessage F []int64"},
	{"numbers", `{"a":9007199254740993,"b":18446744073709551615,"c":1,"d":-1,"e":9007199254740993,"f":1e400,"g":0.10000000000000001}
		{"a":-1,"b":0,"c":0.5,"d":18446744073709551615,"e":0.5,"f":1,"g":-0}`,
		"A int64 B uint64 C float64 D json.Number E json.Number F json.Number G json.Number"},
	{"times", `{"a":"2024-02-29T03:04:05Z","b":"2024-01-02T03:04:05.5+05:30","c":"2024-01-02T03:04:05.000Z","d":"2024-01-02","e":"2023-02-29T03:04:05Z"}`,
		"A time.Time B time.Time C string D string E string"},
	{"id-like keys", `{"users":{"17":{"n":1},"42":{"n":2,"m":3}},"days":{"2024-01-02":1},"u":{"6ba7b810-9dad-11d1-80b4-00c04fd430c8":true},
		"c":{"cus_9s6XKzkNRiz8i3":1},"mail":{"a@example.com":1},"skus":{"SKU-1001":1}}`,
		"Users map[string]User Days map[string]int64 U map[string]bool C map[string]int64 Mail map[string]int64 SKUs map[string]int64 } type User struct { N int64 M *int64 }"},
	{"names with digits", `{"hash":{"sha256":"","md5":""},"lines":{"line1":"","line2":""},"p":{"p50":1,"p999":2}}`, "Hash Hash Lines Lines P P"},
	{"numbered records", `{"by":{"user1":{"n":1},"user2":{"n":2}}}`, "By map[string]By"},
	{"keys that never repeat", repeat(30, `{"score":{"%c%[1]c":1}}`, "\n", 'A'), "Score map[string]int64"},
	{"a repeated shape", `{"billing_address":{"city":"","zip":null},"shipping_address":{"zip":"1","city":""},"owner":{"city":1,"zip":2}}`,
		"BillingAddress Address ShippingAddress Address Owner Owner } type Address struct { City string Zip *string }"},
	{"one key, two shapes", `{"a":{"meta":{"x":1}},"b":{"meta":{"y":1}},"record":{"z":1}}`, "Record RecordRecord } type A struct { Meta Meta } type Meta struct { X int64 } type B struct { Meta BMeta }"},
	{"plurals", `{"categories":[{"a":1}],"addresses":[{"b":1}],"data":[{"c":1}],"status":[{"d":1}],"log_entries":[[{"e":1}]]}`,
		"Categories []Category Addresses []Address Data []DataItem Status []Status LogEntries [][]LogEntry"},
	{"a chain", `{"n":1,"then":{"n":2,"then":{"n":3,"then":null}}}`, "type Record struct { N int64 Then *Record }"},
	{"a tree", `{"name":"","children":[{"name":""}]}`, "type Record struct { Name string Children []Record }"},
	{"a binary tree", `{"v":1,"l":{"v":2,"l":{"v":3},"r":{"v":4}},"r":{"v":5,"r":{"v":6}}}`, "type Record struct { V int64 L *Record R *Record }"},
	{"no recursion", `{"id":1,"name":"","owner":{"id":2,"name":""}}`, "Owner Owner"},
	{"mixed values", `{"a":[1,"x",null],"b":{"c":1},"c":null} {"a":[],"b":2,"c":null}`, "A []json.RawMessage B json.RawMessage C *json.RawMessage"},
	{"arrays as records", `[1,2] [null]`, "type Record []*int64"},
	{"a map as the record", `{"1":{"a":1}}`, "type Record map[string]RecordItem"},
	{"deep arrays", `{"a":` + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + "}", "[][]json.RawMessage"},
}

// repeat joins count texts, each formatted with a number that counts up from first.
func repeat(count int, text, separator string, first int) string {
	parts := make([]string, count)
	for n := range parts {
		parts[n] = strings.ReplaceAll(fmt.Sprintf(text, first+n), `\`, `_`)
	}
	return strings.Join(parts, separator)
}

func TestShapes(t *testing.T) {
	for _, c := range shapes {
		if got := outline(t, c.samples, usual); !strings.Contains(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestLooseTypes(t *testing.T) {
	got := outline(t, `{"a":null,"b":"2024-01-02T03:04:05.000Z","c":0.10000000000000001} {"a":1} {}`, infer.Options{Package: "p", Name: "R", Loose: true})
	if want := "A *int64 B *time.Time C *float64"; !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "holds no record",
		"[]":                              "holds no record",
		"{}\nnull":                        "2:1: the record is null",
		"{}\n[]":                          "2:1: objects and arrays are mixed",
		"{}\n" + `{"a":{"b":1,"b":2}}`:    `2:1: an object in this record has the key "b" twice`,
		"[1]":                             "a message is an object",
		`{"a":123456789012345678901}`:     `the field "a" of Record holds a number`,
		`{"a":[[9007199254740993]]}`:      `the field "a" of Record holds a number`,
		`{"a":["",{"b":{"1":1e-400}}]}`:   `the field "a" of Record holds a number`,
		`{"a":{"b":0.10000000000000001}}`: `the field "b" of A holds a number`,
	} {
		var s infer.Samples
		err := sample.Each(nil, strings.NewReader(text), sample.AutoArrays, s.Add)
		if err == nil {
			_, err = s.Proto(usual)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

// growing gives samples whose size is in proportion to n.
var growing = map[string]func(n int) string{
	"records": func(n int) string { return repeat(n, `{"id":%d,"tags":["a"],"at":{"x":1.5}}`, "\n", 0) },
	"keys":    func(n int) string { return repeat(n, `{"k%dx":{"a":1}}`, "\n", 0) },
	"types":   func(n int) string { return repeat(n, `{"a":{"b":1},"k%dx":`, "", 0) + "1" + strings.Repeat("}", n) },
	"one name": func(n int) string {
		return repeat(n, `{"k%dx":1,"l%[1]dx":1,"m%[1]dx":1,"a":`, "", 0) + "1" + strings.Repeat("}", n)
	},
	"recursion": func(n int) string { return repeat(n, `{"n":%d,"a":`, "", 0) + "null" + strings.Repeat("}", n) },
}

func TestMemoryIsLinear(t *testing.T) {
	for name, grow := range growing {
		allocated := func(n int) uint64 {
			text := grow(n)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if _, err := samplesOf(t, text).Go(usual); err != nil {
				t.Fatal(err)
			}
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := allocated(500), allocated(2000); large > 6*small {
			t.Errorf("%s: four times the input takes %d bytes, against %d", name, large, small)
		}
	}
}

func BenchmarkGrowth(b *testing.B) {
	for name, grow := range growing {
		for _, n := range []int{2000, 8000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				text := grow(n)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if _, err := samplesOf(b, text).Go(usual); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
