package documents

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// SampleRoute has coordinates at full precision, and speeds with two decimals.
func SampleRoute() *Route {
	random := rand.New(rand.NewPCG(1, 1))
	route := &Route{Name: "coast"}
	for range 200 {
		route.Points = append(route.Points, [2]float64{random.Float64()*360 - 180, random.Float64()*180 - 90})
		route.Speeds = append(route.Speeds, math.Round(random.Float64()*12000)/100)
	}
	return route
}

// SampleChat has words of two, three and four bytes to the character.
func SampleChat() *Chat {
	random := rand.New(rand.NewPCG(2, 2))
	languages := [][]string{
		strings.Fields("заказ доставлен вчера вечером спасибо большое"), strings.Fields("注文は 昨日 届きました ありがとう ございます 🍋"),
		strings.Fields("la commande a été livrée très tôt, déjà"), strings.Fields("η παραγγελία έφτασε χθες ευχαριστώ 📦"),
	}
	chat := new(Chat)
	for n := range 40 {
		words := languages[n%len(languages)]
		var text []string
		for range 2 + random.IntN(20) {
			text = append(text, words[random.IntN(len(words))])
		}
		chat.Messages = append(chat.Messages, Message{From: text[0], Text: strings.Join(text, " ")})
	}
	return chat
}

// Shuffle returns a document of nested objects with their keys in a random order.
func Shuffle(document []byte, random *rand.Rand) []byte {
	var members map[string]json.RawMessage
	if document[0] != '{' || json.Unmarshal(document, &members) != nil {
		return document
	}
	var parts [][]byte
	for _, key := range slices.Sorted(maps.Keys(members)) {
		parts = append(parts, fmt.Appendf(nil, "%q:%s", key, Shuffle(members[key], random)))
	}
	random.Shuffle(len(parts), func(a, b int) { parts[a], parts[b] = parts[b], parts[a] })
	return fmt.Appendf(nil, "{%s}", bytes.Join(parts, []byte(",")))
}
