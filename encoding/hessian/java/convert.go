package java

import "time"

// InstantOf returns the Instant of t.
func InstantOf(t time.Time) Instant { return Instant{t.Unix(), int32(t.Nanosecond())} }

// In returns the instant in the given zone.
func (t Instant) In(zone *time.Location) time.Time {
	return time.Unix(t.Seconds, int64(t.Nanos)).In(zone)
}

// DurationOf returns the Duration of d.
func DurationOf(d time.Duration) Duration {
	seconds, nanos := d/time.Second, d%time.Second
	if nanos < 0 {
		seconds, nanos = seconds-1, nanos+time.Second
	}
	return Duration{int64(seconds), int32(nanos)}
}

// Duration returns d as Go has it, and whether it fits.
func (d Duration) Duration() (time.Duration, bool) {
	total := time.Duration(d.Seconds)*time.Second + time.Duration(d.Nanos)
	return total, DurationOf(total) == d
}

// LocalDateOf returns the date of t in its own zone.
func LocalDateOf(t time.Time) LocalDate {
	year, month, day := t.Date()
	return LocalDate{int32(year), int32(month), int32(day)}
}

// In returns the start of the day in the given zone.
func (d LocalDate) In(zone *time.Location) time.Time { return LocalDateTime{Date: d}.In(zone) }

// LocalTimeOf returns the time of day of t in its own zone.
func LocalTimeOf(t time.Time) LocalTime {
	hour, minute, second := t.Clock()
	return LocalTime{int32(hour), int32(minute), int32(second), int32(t.Nanosecond())}
}

// LocalDateTimeOf returns the date and time of t in its own zone.
func LocalDateTimeOf(t time.Time) LocalDateTime { return LocalDateTime{LocalDateOf(t), LocalTimeOf(t)} }

// In returns the moment at which the clocks of the given zone show t.
func (t LocalDateTime) In(zone *time.Location) time.Time {
	day, clock := t.Date, t.Time
	return time.Date(int(day.Year), time.Month(day.Month), int(day.Day), int(clock.Hour), int(clock.Minute), int(clock.Second), int(clock.Nano), zone)
}

// OffsetDateTimeOf returns t with the offset that its zone has then.
func OffsetDateTimeOf(t time.Time) OffsetDateTime {
	_, offset := t.Zone()
	return OffsetDateTime{LocalDateTimeOf(t), ZoneOffset{int32(offset)}}
}

// Time returns t in a fixed zone.
func (t OffsetDateTime) Time() time.Time {
	return ZonedDateTime{DateTime: t.DateTime, Offset: t.Offset}.Time()
}

// ZonedDateTimeOf returns t in the zone with the given ID, such as "Asia/Shanghai", which should be t's own.
func ZonedDateTimeOf(t time.Time, zoneID string) ZonedDateTime {
	fixed := OffsetDateTimeOf(t)
	return ZonedDateTime{fixed.DateTime, fixed.Offset, zoneID}
}

// Time returns t in a fixed zone that has the name ZoneID. It does not consult the zone database.
func (t ZonedDateTime) Time() time.Time {
	return t.DateTime.In(time.FixedZone(t.ZoneID, int(t.Offset.Seconds)))
}
