package main

import (
	"fmt"

	"github.com/serc/serc/test/contract"
	"github.com/serc/serc/test/scale/growth"
)

// codecProgram writes the program that gives package growth its types.
// The walker would use a marked type's code, so each type has an unmarked twin.
func codecProgram() map[string]string {
	const named = "json msgpack cbor bson hessian"
	types, twins := links(10*growth.Links), ""
	twin := func(name, plain, formats string) {
		types += fmt.Sprintf("\n//serc:generate %s\ntype Marked%s %s\n", formats, name, plain)
		twins += fmt.Sprintf("%[1]q: {Plain: new(%[2]s), Marked: new(Marked%[1]s)},\n", name, plain)
	}
	all := named + " proto gencode avro thrift flat"
	twin("Bag", "growth.Bag", all)
	twin("Node", "growth.Node", all)
	twin("Narrow", "growth.Narrow", named+" proto thrift flat")
	twin("Dynamic", "growth.Dynamic", named)
	for _, times := range []int{1, 10} {
		wide, first := fmt.Sprint("Wide", times*growth.Fields), fmt.Sprint("Link", (10-times)*growth.Links)
		types += fmt.Sprintf("type %s struct {\n%s}\n", wide, repeat(times*growth.Fields, func(i int) string {
			return fmt.Sprintf("F%04d %s\n", i, []string{"int64", "string"}[i%2])
		}))
		twin(wide, wide, all)
		twin(first, first, all)
	}
	methods := ""
	for _, f := range contract.Formats {
		methods += fmt.Sprintf(methodsText, f.Suffix)
	}
	return map[string]string{"main.go": fmt.Sprintf(mainText, module, twins, methods) + types}
}

const mainText = `package main

import (
	"%[1]s"
	"%[1]s/test/contract"
	"%[1]s/test/scale/growth"
)

func main() { growth.Main(map[string]growth.Twin{
%s}, map[string]contract.Codec{
%s}) }

`

// methodsText calls a pair of methods without reflection, whose cost would hide their growth.
const methodsText = `%[1]q: {
	Append: func(v any, dst []byte, opts ...serc.Option) ([]byte, error) {
		return v.(interface{ Append%[1]s([]byte, ...serc.Option) ([]byte, error) }).Append%[1]s(dst, opts...)
	},
	Decode: func(v any, src []byte, opts ...serc.Option) error {
		return v.(interface{ Decode%[1]s([]byte, ...serc.Option) error }).Decode%[1]s(src, opts...)
	},
},
`
