package avro

import (
	"math"
	"time"

	"github.com/serc/serc"
)

const (
	day           = 24 * time.Hour
	secondsPerDay = int64(day / time.Second)
)

// Timestamp writes the number of whole units, each a second or less, since 1970 began in UTC.
func (e *Encoder) Timestamp(b []byte, t time.Time, unit time.Duration) []byte {
	perSecond := int64(time.Second / unit)
	seconds, part := t.Unix(), int64(t.Nanosecond())/int64(unit)
	if seconds < 0 && part > 0 {
		seconds, part = seconds+1, part-perSecond // so that the product overflows only if the sum does
	}
	whole := seconds * perSecond
	if whole/perSecond != seconds || (whole+part < whole) != (part < 0) {
		return e.Fail(b, serc.ErrRange, "the year %d is outside the range of a timestamp that counts in %v", t.Year(), unit)
	}
	return e.Long(b, whole+part)
}

// TimestampMicros is Timestamp for the usual unit, without the divisions.
func (e *Encoder) TimestampMicros(b []byte, t time.Time) []byte {
	const limit = math.MaxInt64/1_000_000 - 1
	if seconds := t.Unix(); seconds < -limit || seconds > limit {
		return e.Timestamp(b, t, time.Microsecond)
	}
	return e.Long(b, t.UnixMicro())
}

// LocalTimestamp writes what the clock reads in t's zone.
func (e *Encoder) LocalTimestamp(b []byte, t time.Time, unit time.Duration) []byte {
	return e.Timestamp(b, wallClock(t), unit)
}

// Date writes the day that it is in t's zone.
func (e *Encoder) Date(b []byte, t time.Time) []byte {
	days := wallClock(t).Truncate(day).Unix() / secondsPerDay
	if int64(int32(days)) != days {
		return e.Fail(b, serc.ErrRange, "the year %d is outside the range of a date", t.Year())
	}
	return e.Long(b, days)
}

func wallClock(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.Add(time.Duration(offset) * time.Second)
}

// TimeOfDay writes the number of whole units since midnight.
func (e *Encoder) TimeOfDay(b []byte, x, unit time.Duration) []byte {
	if x < 0 || x >= day {
		return e.Fail(b, serc.ErrRange, "%v is not a time of day", x)
	}
	return e.Long(b, int64(x/unit))
}

// Timestamp reads a time in UTC.
func (d *Decoder) Timestamp(i int, p *time.Time, unit time.Duration) int {
	x, end := d.Long(i)
	perSecond := int64(time.Second / unit)
	*p = time.Unix(x/perSecond, x%perSecond*int64(unit)).UTC()
	return end
}

// TimestampMicros is Timestamp for the usual unit, without the divisions.
func (d *Decoder) TimestampMicros(i int, p *time.Time) int {
	x, end := d.Long(i)
	*p = time.UnixMicro(x).UTC()
	return end
}

// LocalTimestamp reads a time whose clock in UTC reads as the writer's did.
func (d *Decoder) LocalTimestamp(i int, p *time.Time, unit time.Duration) int {
	return d.Timestamp(i, p, unit)
}

// Date reads the start of a day in UTC.
func (d *Decoder) Date(i int, p *time.Time) int {
	var days int32
	i = d.Int32(i, &days)
	*p = time.Unix(int64(days)*secondsPerDay, 0).UTC()
	return i
}

// TimeOfDay reads the time since midnight.
func (d *Decoder) TimeOfDay(i int, p *time.Duration, unit time.Duration) int {
	x, end := d.Long(i)
	if x < 0 || x >= int64(day/unit) {
		return d.Fail(i, serc.ErrRange, "%d times %v is not a time of day", x, unit)
	}
	*p = time.Duration(x) * unit
	return end
}
