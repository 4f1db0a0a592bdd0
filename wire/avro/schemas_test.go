package avro

import "testing"

func TestSchemasDefineEachTypeOnce(t *testing.T) {
	s := &Schemas{Parts: []string{
		`{"type":"record","name":"a.A","fields":[{"name":"b","type":{"#":1}},{"name":"s","type":"string","default":"{\"#\":1}"}]}`,
		`{"type":"record","name":"a.B","fields":[{"name":"a","type":["null",{"#":0}]}]}`,
		`{"type":"fixed","name":"a.F","size":1}`,
		`{"type":"fixed","name":"a.F","size":2}`,
		`{"type":"fixed","name":"a.F","aliases":["Old"],"size":3}`,
		`{"type":"fixed","name":"a.F","serc.unnamed":true,"size":4}`,
		`[{"#":2},{"#":3},{"#":4},{"#":5},{"#":3}]`,
	}}
	for root, want := range map[int]string{
		1: `{"type":"record","name":"a.B","fields":[{"name":"a","type":["null",{"type":"record","name":"a.A","fields":[` +
			`{"name":"b","type":"a.B"},{"name":"s","type":"string","default":"{\"#\":1}"}]}]}]}`,
		3: s.Parts[3],
		6: `[{"type":"fixed","name":"a.F","size":1},{"type":"fixed","name":"a.F2","aliases":["a.F"],"size":2},` +
			`{"type":"fixed","name":"a.F3","aliases":["Old","a.F"],"size":3},{"type":"fixed","name":"a.F4","serc.unnamed":true,"size":4},"a.F2"]`,
	} {
		if got := s.Text(root); got != want {
			t.Errorf("part %d:\n got %s\nwant %s", root, got, want)
		}
	}
	if allocations := testing.AllocsPerRun(10, func() { s.Text(6) }); allocations > 0 {
		t.Errorf("a second call allocates %v times", allocations)
	}
}
