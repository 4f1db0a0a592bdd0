// Package v2 holds what the types of v1 became.
package v2

// Account has fields that are new, gone, renamed, reordered and promoted.
//
//serc:generate avro
//serc:name v1.Account
type Account struct {
	Title   string `avro:",alias=Name"`
	Added   Limits
	ID      int64
	Status  Status
	Balance float64
	Ratio   float64
	Owner   *Entry
	Entries []Entry
	ByName  map[string]*Entry
	Note    *string
	Raw     []byte
	Region  string `avro:",default=north, \"far\""`
}

// Entry is a part of Account.
//
//serc:generate avro
//serc:name v1.Entry
type Entry struct {
	Next   *Entry
	Memo   string
	Count  uint8 `avro:",default=7"`
	Amount float32
}

// Limits is new.
type Limits struct {
	Daily int64 `avro:",default=-500"`
	Tags  []string
}

// Status has lost a symbol and gained one.
//
//serc:enum default=Unknown
//serc:name v1.Status
type Status string

// The statuses.
const (
	Unknown Status = "UNKNOWN"
	Closed  Status = "CLOSED"
	Open    Status = "OPEN"
)
