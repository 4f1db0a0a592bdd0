package hessian

import (
	"time"

	"github.com/serc/serc/encoding/hessian/java"
)

// Time reads a date, or an object of java.time or java.sql that marks a moment. One without an offset counts as UTC.
func (d *Decoder) Time(i int, p *time.Time) int {
	c := d.at(i)
	if c == tagDefinition {
		i, c = d.start(i)
	}
	switch c {
	case tagNull:
		*p = time.Time{}
		return i + 1
	case dateMillis, dateMinutes:
		n, end := d.bits(i, c)
		if c == dateMinutes {
			n *= millisPerMinute
		}
		*p = time.UnixMilli(n).UTC()
		return end
	}
	i, *p = d.moment(i)
	return i
}

func (d *Decoder) moment(i int) (int, time.Time) {
	if use := d.classOfValue(i); use != nil {
		switch use.name {
		case java.SQLDate{}.JavaClassName(), java.SQLTime{}.JavaClassName(), java.SQLTimestamp{}.JavaClassName():
			i, t := walkNew[java.SQLTimestamp](d, i)
			return i, t.Value
		case java.Instant{}.JavaClassName():
			i, t := walkNew[java.Instant](d, i)
			return i, t.In(time.UTC)
		case java.LocalDate{}.JavaClassName():
			i, t := walkNew[java.LocalDate](d, i)
			return i, t.In(time.UTC)
		case java.LocalDateTime{}.JavaClassName():
			i, t := walkNew[java.LocalDateTime](d, i)
			return i, t.In(time.UTC)
		case java.OffsetDateTime{}.JavaClassName():
			i, t := walkNew[java.OffsetDateTime](d, i)
			return i, t.Time()
		case java.ZonedDateTime{}.JavaClassName():
			i, t := walkNew[java.ZonedDateTime](d, i)
			return i, t.Time()
		}
	}
	return d.mismatch(i, "a time"), time.Time{}
}

func walkNew[T any](d *Decoder, i int) (int, *T) {
	p := new(T)
	return d.Walk(i, p), p
}

// Duration reads a number of nanoseconds, or a java.time.Duration.
func (d *Decoder) Duration(i int, p *time.Duration) int {
	i, _ = d.start(i)
	if use := d.classOfValue(i); use == nil || use.name != (java.Duration{}).JavaClassName() {
		return d.Int64(i, (*int64)(p))
	}
	end, span := walkNew[java.Duration](d, i)
	var fits bool
	if *p, fits = span.Duration(); !fits {
		return d.Overflow(i, "time.Duration")
	}
	return end
}
