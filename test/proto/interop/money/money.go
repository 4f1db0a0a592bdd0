// Package money has a lock of its own, which numbers its types for all who use them.
package money

// An Amount has numbers that are not those of its declaration order.
//
//serc:generate proto
type Amount struct {
	Currency Currency
	Cents    int64
}

// A Currency is a code such as EUR.
type Currency string
