// Package documents holds JSON workloads that depart from compact ASCII in the expected order.
package documents

// Route is nearly all floats.
//
//serc:generate json
type Route struct {
	Name   string       `json:"name"`
	Points [][2]float64 `json:"points"`
	Speeds []float64    `json:"speeds"`
}

// Chat is nearly all text outside ASCII.
//
//serc:generate json
type Chat struct {
	Messages []Message `json:"messages"`
}

// Message is a line of a Chat.
type Message struct {
	From string `json:"from"`
	Text string `json:"text"`
}

// Summary takes three fields from a repository, and leaves the others unknown.
//
//serc:generate json
type Summary struct {
	ID       int64  `json:"id"`
	FullName string `json:"full_name"`
	Forks    int64  `json:"forks"`
}
