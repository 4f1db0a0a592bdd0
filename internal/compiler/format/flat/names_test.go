package flat

import "testing"

func TestViewExpressions(t *testing.T) {
	for typeName, open := range map[string]string{"Order": "OpenOrderFlat", "order": "openOrderFlat"} {
		if read, verify := Format.View(typeName, "ID", "src"); read != open+"Unchecked(src).ID()" || verify != open+"(src)" {
			t.Errorf("%s: got %s and %s", typeName, read, verify)
		}
	}
}
