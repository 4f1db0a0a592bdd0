package infer

// This file holds the code that inferred types need where tags do not suffice.

const optionalSource = `
// %[1]s tells a field that is missing from one that is null.
type %[1]s[T any] struct {
	Value   T
	Present bool
}

func (o %[1]s[T]) IsZero() bool { return !o.Present }

func (o %[1]s[T]) MarshalJSON() ([]byte, error) { return json.Marshal(o.Value) }

func (o *%[1]s[T]) UnmarshalJSON(data []byte) error {
	o.Present = true
	return json.Unmarshal(data, &o.Value)
}
`

const renamingMethods = `
// keysOf%[1]s pairs names in tags with the keys that they stand for, which a tag cannot spell.
var keysOf%[1]s = [][2]string{
%[2]s}

func (v %[1]s) MarshalJSON() ([]byte, error) {
	type plain %[1]s
	data, err := json.Marshal(plain(v))
	if err != nil {
		return nil, err
	}
	return rename%[3]sKeys(data, keysOf%[1]s, 0, 1)
}

func (v *%[1]s) UnmarshalJSON(data []byte) error {
	type plain %[1]s
	data, err := rename%[3]sKeys(data, keysOf%[1]s, 1, 0)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, (*plain)(v))
}
`

const renameSource = `
// rename%[1]sKeys renames the keys of an object from one side of each pair to the other.
func rename%[1]sKeys(data []byte, pairs [][2]string, from, to int) ([]byte, error) {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		return nil, err
	}
	for _, pair := range pairs {
		if value, ok := members[pair[from]]; ok {
			delete(members, pair[from])
			members[pair[to]] = value
		}
	}
	return json.Marshal(members)
}
`
