package tree

import "testing"

func TestNearestKnowsWhatItChanges(t *testing.T) {
	for text, want := range map[string]bool{
		"0.1": true, "1.50": true, "-0": true, "0e999999999999999999999": true, "1E2": true, "5e-324": true, "1.7976931348623157e308": true,
		"0.30000000000000004": true, "9007199254740992": true, "100000000000000000000.0": true, "0.10000000000000000000": true,
		"9007199254740993": false, "100000000000000000000": false, "0.10000000000000001": false, "1e400": false, "1e-400": false,
		"4e-324": false, "1e-99999999999999999999": false, "3.14159265358979323846": false,
	} {
		if _, exact := Nearest(text); exact != want {
			t.Errorf("%s: exact is %v", text, exact)
		}
	}
}
