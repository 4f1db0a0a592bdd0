package java

import "time"

// hessian-lite writes the types of java.time as classes of its own.
const handles = "com.alibaba.com.caucho.hessian.io.java8."

// An Instant is a java.time.Instant.
type Instant struct {
	Seconds int64
	Nanos   int32
}

// JavaClassName names the class on the wire.
func (Instant) JavaClassName() string { return handles + "InstantHandle" }

// A Duration is a java.time.Duration.
type Duration struct {
	Seconds int64
	Nanos   int32 // never negative
}

// JavaClassName names the class on the wire.
func (Duration) JavaClassName() string { return handles + "DurationHandle" }

// A Period is a java.time.Period.
type Period struct{ Years, Months, Days int32 }

// JavaClassName names the class on the wire.
func (Period) JavaClassName() string { return handles + "PeriodHandle" }

// A LocalDate is a java.time.LocalDate.
type LocalDate struct{ Year, Month, Day int32 }

// JavaClassName names the class on the wire.
func (LocalDate) JavaClassName() string { return handles + "LocalDateHandle" }

// A LocalTime is a java.time.LocalTime.
type LocalTime struct{ Hour, Minute, Second, Nano int32 }

// JavaClassName names the class on the wire.
func (LocalTime) JavaClassName() string { return handles + "LocalTimeHandle" }

// A LocalDateTime is a java.time.LocalDateTime.
type LocalDateTime struct {
	Date LocalDate
	Time LocalTime
}

// JavaClassName names the class on the wire.
func (LocalDateTime) JavaClassName() string { return handles + "LocalDateTimeHandle" }

// A ZoneOffset is a java.time.ZoneOffset.
type ZoneOffset struct{ Seconds int32 }

// JavaClassName names the class on the wire.
func (ZoneOffset) JavaClassName() string { return handles + "ZoneOffsetHandle" }

// A ZoneID is a java.time.ZoneId.
type ZoneID struct {
	ID string `hessian:"zoneId"`
}

// JavaClassName names the class on the wire.
func (ZoneID) JavaClassName() string { return handles + "ZoneIdHandle" }

// An OffsetTime is a java.time.OffsetTime.
type OffsetTime struct {
	LocalTime  LocalTime
	ZoneOffset ZoneOffset
}

// JavaClassName names the class on the wire.
func (OffsetTime) JavaClassName() string { return handles + "OffsetTimeHandle" }

// An OffsetDateTime is a java.time.OffsetDateTime.
type OffsetDateTime struct {
	DateTime LocalDateTime
	Offset   ZoneOffset
}

// JavaClassName names the class on the wire.
func (OffsetDateTime) JavaClassName() string { return handles + "OffsetDateTimeHandle" }

// A ZonedDateTime is a java.time.ZonedDateTime.
type ZonedDateTime struct {
	DateTime LocalDateTime
	Offset   ZoneOffset
	ZoneID   string `hessian:"zoneId"`
}

// JavaClassName names the class on the wire.
func (ZonedDateTime) JavaClassName() string { return handles + "ZonedDateTimeHandle" }

// A Year is a java.time.Year.
type Year struct{ Year int32 }

// JavaClassName names the class on the wire.
func (Year) JavaClassName() string { return handles + "YearHandle" }

// A YearMonth is a java.time.YearMonth.
type YearMonth struct{ Year, Month int32 }

// JavaClassName names the class on the wire.
func (YearMonth) JavaClassName() string { return handles + "YearMonthHandle" }

// A MonthDay is a java.time.MonthDay.
type MonthDay struct{ Month, Day int32 }

// JavaClassName names the class on the wire.
func (MonthDay) JavaClassName() string { return handles + "MonthDayHandle" }

// An SQLDate is a java.sql.Date.
type SQLDate struct{ Value time.Time }

// JavaClassName names the class on the wire.
func (SQLDate) JavaClassName() string { return "java.sql.Date" }

// An SQLTime is a java.sql.Time.
type SQLTime struct{ Value time.Time }

// JavaClassName names the class on the wire.
func (SQLTime) JavaClassName() string { return "java.sql.Time" }

// An SQLTimestamp is a java.sql.Timestamp.
type SQLTimestamp struct{ Value time.Time }

// JavaClassName names the class on the wire.
func (SQLTimestamp) JavaClassName() string { return "java.sql.Timestamp" }
