package java_test

import (
	"fmt"
	"time"

	"github.com/serc/serc/encoding/hessian/java"
)

func ExampleOffsetDateTimeOf() {
	t := java.OffsetDateTimeOf(time.Date(2024, 2, 29, 13, 14, 15, 0, time.FixedZone("", 8*3600)))
	fmt.Println(t.DateTime.Date, t.Offset.Seconds, t.Time().UTC())
	// Output: {2024 2 29} 28800 2024-02-29 05:14:15 +0000 UTC
}

func ExampleDuration_Duration() {
	d := java.DurationOf(-1500 * time.Millisecond)
	fmt.Println(d)
	fmt.Println(d.Duration())
	_, fits := java.Duration{Seconds: 1 << 40}.Duration()
	fmt.Println(fits)
	// Output:
	// {-2 500000000}
	// -1.5s true
	// false
}

func ExampleParseUUID() {
	fmt.Println(java.ParseUUID("123E4567-E89B-12D3-A456-426614174000"))
	// Output: 123e4567-e89b-12d3-a456-426614174000 <nil>
}

func ExampleBigDecimal_Rat() {
	fmt.Println(java.BigDecimal{Value: "1.250E+1"}.Rat())
	// Output: 25/2 true
}

func ExampleStackTraceElement_String() {
	fmt.Println(java.StackTraceElement{DeclaringClass: "shop.Cart", MethodName: "add", FileName: "Cart.java", LineNumber: 7})
	// Output: shop.Cart.add(Cart.java:7)
}
