// Package model holds the Go side of the classes in peer/Peer.java and of the corpus.
package model

import (
	"math/big"
	"slices"
	"time"

	"github.com/serc/serc/encoding/hessian"
	"github.com/serc/serc/encoding/hessian/java"
)

// Color is an enum in the manner of dubbo-go-hessian2.
type Color hessian.JavaEnum

// The constants of Color.
const (
	Red Color = iota
	Green
	Blue
)

var colorNames = []string{"RED", "GREEN", "BLUE"}

func (c Color) String() string {
	if c < Red || c > Blue {
		return ""
	}
	return colorNames[c]
}

// EnumValue finds a constant.
func (Color) EnumValue(name string) hessian.JavaEnum {
	return hessian.JavaEnum(slices.Index(colorNames, name))
}

// Day is an enum that is held by name.
type Day string

// User is the smallest class.
//
//serc:generate hessian
type User struct {
	Name string
	Age  int32
	Tags []string
}

// Base is the superclass of Child.
type Base struct {
	Name  string
	ID    int64 `hessian:"id"`
	Extra []string
}

// Child shadows a field of Base.
//
//serc:generate hessian
type Child struct {
	Base
	Name string
	Own  int32
}

// Node forms graphs.
//
//serc:generate hessian
type Node struct {
	V     int32
	Next  *Node
	Edges []*Node
	Named map[string]*Node
	Extra any
}

// Boxed has each of Java's boxed types.
//
//serc:generate hessian
type Boxed struct {
	I    *int32
	L    *int64
	D    *float64
	B    *bool
	S    *int16
	Y    *int8
	F    *float32
	C    *string
	Str  *string
	Date *time.Time
}

// Everything has a field of each of Java's everyday types, outside java.time.
//
//serc:generate hessian
type Everything struct {
	Flag    bool
	Tiny    int8
	Small   int16
	Number  int32
	Large   int64
	Single  float32
	Precise float64
	Text    string
	Data    []byte
	When    time.Time
	Boxed   Boxed
	Color   Color
	Maybe   *Color
	Day     Day
	Amount  *java.BigDecimal
	Huge    *big.Int
	Ints    []int32
	Grid    [][]int64
	Words   []string
	Users   []*User
	Crowd   []User
	Holes   []*int32
	Unique  map[string]struct{}
	Ordered []int64 `serc:",set"`
	Counts  map[string]int64
	Groups  map[int32][]string
	Admin   *Admin
	Object  any
	ID      java.UUID `hessian:"id"` // last, since hessian-lite 3 misreads any reference after a UUID
}

// Admin extends User.
//
//serc:generate hessian
type Admin struct {
	User
	Level int32
}

// Times has each type of java.time.
//
//serc:generate hessian
type Times struct {
	Instant        java.Instant
	Duration       java.Duration
	Period         java.Period
	LocalDate      java.LocalDate
	LocalTime      java.LocalTime
	LocalDateTime  java.LocalDateTime
	OffsetTime     java.OffsetTime
	OffsetDateTime java.OffsetDateTime
	ZonedDateTime  java.ZonedDateTime
	ZoneOffset     java.ZoneOffset
	Zone           java.ZoneID
	Year           java.Year
	YearMonth      java.YearMonth
	MonthDay       java.MonthDay
}

// BizError is an exception with a field of its own.
//
//serc:generate hessian
type BizError struct {
	java.Throwable
	Code int32
}

// Outcome holds an exception.
//
//serc:generate hessian
type Outcome struct{ Failure error }

// JavaClassName names the class of each type.

func (Color) JavaClassName() string      { return "t.Color" }
func (Day) JavaClassName() string        { return "java.time.DayOfWeek" }
func (User) JavaClassName() string       { return "t.User" }
func (Base) JavaClassName() string       { return "t.Base" }
func (Child) JavaClassName() string      { return "t.Child" }
func (*Node) JavaClassName() string      { return "t.Node" }
func (Boxed) JavaClassName() string      { return "t.Boxed" }
func (Everything) JavaClassName() string { return "t.Everything" }
func (Admin) JavaClassName() string      { return "t.Admin" }
func (Times) JavaClassName() string      { return "t.Times" }
func (BizError) JavaClassName() string   { return "t.BizEx" }
func (Outcome) JavaClassName() string    { return "t.Outcome" }

// Register registers the classes that tests expect in an interface.
func Register() {
	hessian.RegisterJavaEnum(Red)
	hessian.RegisterPOJOs(User{}, &Child{}, (*Node)(nil), Boxed{}, Everything{}, Admin{}, Times{}, &BizError{}, Outcome{})
}
