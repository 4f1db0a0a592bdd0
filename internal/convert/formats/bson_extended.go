package formats

import (
	"encoding/base64"
	"encoding/hex"
	"math"
	"strconv"
	"time"

	"github.com/serc/serc/internal/tree"
	"github.com/serc/serc/wire/bson"
)

// In other formats, the types that only BSON has are the documents of MongoDB's Extended JSON, version 2.

func wrap(key string, value any) bson.D { return bson.D{{Key: key, Value: value}} }

func pair(first string, a any, second string, b any) bson.D {
	return bson.D{{Key: first, Value: a}, {Key: second, Value: b}}
}

// toExtended returns the document that stands for a value, or nil if it needs none.
func toExtended(value any) bson.D {
	switch v := value.(type) {
	case bson.ObjectID:
		return wrap("$oid", v.Hex())
	case bson.Binary:
		return wrap("$binary", pair("base64", base64.StdEncoding.EncodeToString(v.Data), "subType", hex.EncodeToString([]byte{v.Subtype})))
	case bson.Decimal128:
		return wrap("$numberDecimal", spellNonFinite(v))
	case bson.Regex:
		return wrap("$regularExpression", pair("pattern", v.Pattern, "options", v.Options))
	case bson.Timestamp:
		return wrap("$timestamp", pair("t", int64(v.T), "i", int64(v.I)))
	case bson.DBPointer:
		return wrap("$dbPointer", pair("$ref", v.DB, "$id", v.Pointer))
	case bson.JavaScript:
		return wrap("$code", string(v))
	case bson.CodeWithScope:
		return pair("$code", string(v.Code), "$scope", v.Scope)
	case bson.Symbol:
		return wrap("$symbol", string(v))
	case bson.Undefined:
		return wrap("$undefined", true)
	case bson.MinKey:
		return wrap("$minKey", int32(1))
	case bson.MaxKey:
		return wrap("$maxKey", int32(1))
	}
	return nil
}

// provided returns v if ok, and otherwise nil.
func provided(v any, ok bool) any {
	if ok {
		return v
	}
	return nil
}

// fromExtended returns the value that a map stands for, or nil. One that is not well-formed stays a document.
func fromExtended(m *tree.Value) any {
	if len(m.Items) != 2 || m.Items[0].Kind != tree.String {
		return nil
	}
	key, v := m.Items[0].Text, &m.Items[1]
	switch {
	case v.Kind == tree.String:
		return fromExtendedText(key, v.Text)
	case key == "$date":
		millis, ok := fromExtendedText("$numberLong", member(v, 1, "$numberLong").Text).(int64)
		return provided(time.UnixMilli(millis), ok)
	case key == "$binary":
		data, subtype := member(v, 2, "base64"), member(v, 2, "subType")
		decoded, dataErr := base64.StdEncoding.Strict().DecodeString(data.Text)
		number, subtypeErr := strconv.ParseUint(subtype.Text, 16, 8)
		return provided(bson.Binary{Subtype: byte(number), Data: decoded}, data.Kind == tree.String && dataErr == nil && subtypeErr == nil)
	case key == "$regularExpression":
		pattern, options := member(v, 2, "pattern"), member(v, 2, "options")
		return provided(bson.Regex{Pattern: pattern.Text, Options: options.Text}, pattern.Kind == tree.String && options.Kind == tree.String)
	case key == "$timestamp":
		t, i := member(v, 2, "t"), member(v, 2, "i")
		return provided(bson.Timestamp{T: uint32(t.Int()), I: uint32(i.Int())}, t.Kind == tree.Int && i.Kind == tree.Int && t.Uint()|i.Uint() <= math.MaxUint32)
	case key == "$dbPointer":
		collection := member(v, 2, "$ref")
		id, ok := fromExtendedText("$oid", member(member(v, 2, "$id"), 1, "$oid").Text).(bson.ObjectID)
		return provided(bson.DBPointer{DB: collection.Text, Pointer: id}, ok && collection.Kind == tree.String)
	case key == "$undefined":
		return provided(bson.Undefined{}, v.Kind == tree.Bool && v.Bool())
	case key == "$minKey":
		return provided(bson.MinKey{}, v.Kind == tree.Int && v.Int() == 1)
	case key == "$maxKey":
		return provided(bson.MaxKey{}, v.Kind == tree.Int && v.Int() == 1)
	}
	return nil
}

func fromExtendedText(key, text string) any {
	switch key {
	case "$oid":
		if id, err := hex.DecodeString(text); err == nil && len(id) == len(bson.ObjectID{}) {
			return bson.ObjectID(id)
		}
	case "$date":
		at, err := time.Parse(time.RFC3339, text)
		return provided(at, err == nil && at.Nanosecond()%int(time.Millisecond) == 0)
	case "$numberInt":
		n, err := strconv.ParseInt(text, 10, 32)
		return provided(int32(n), err == nil)
	case "$numberLong":
		n, err := strconv.ParseInt(text, 10, 64)
		return provided(n, err == nil)
	case "$numberDouble":
		n, err := strconv.ParseFloat(text, 64)
		return provided(n, err == nil)
	case "$numberDecimal":
		if decimalText.MatchString(text) {
			return provided(joinDecimal128(tree.Split(text)))
		}
		n, ok := nonFiniteDecimals[text]
		return provided(n, ok)
	case "$code":
		return bson.JavaScript(text)
	case "$symbol":
		return bson.Symbol(text)
	}
	return nil
}
