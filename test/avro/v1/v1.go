// Package v1 holds types as they were, and v2 as they became.
package v1

// Account is the older record.
//
//serc:generate avro
type Account struct {
	ID      int32
	Name    string
	Dropped map[string][]Entry
	Balance int64
	Ratio   float32
	Status  Status
	Entries []Entry
	ByName  map[string]Entry
	Note    string
	Owner   *Entry
	Raw     string
}

// Entry is a part of Account.
//
//serc:generate avro
type Entry struct {
	Amount int32
	Memo   string
	Gone   []string
	Next   *Entry
}

// Status is an enum.
//
//serc:enum
type Status string

// The statuses.
const (
	Open   Status = "OPEN"
	Frozen Status = "FROZEN"
	Closed Status = "CLOSED"
)
