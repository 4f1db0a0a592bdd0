package fork

type (
	Coins  []Coin
	Spares []*Coin
	Steps  []int64
)
