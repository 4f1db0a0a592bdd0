package compare

import "strconv"

// digits spells a number with three significant digits, or more if it has them before the point.
func digits(x float64) string {
	switch {
	case x >= 99.95 || x == 0:
		return strconv.FormatFloat(x, 'f', 0, 64)
	case x >= 9.995:
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'f', 2, 64)
}

// scaled spells x in the largest of the units that suits it. Each is a thousand times the last.
func scaled(x float64, units ...string) string {
	for ; x >= 999.5 && len(units) > 1; units = units[1:] {
		x /= 1000
	}
	return digits(x) + units[0]
}

func duration(nanos float64) string { return scaled(nanos, " ns", " µs", " ms", " s") }

func size(bytes float64) string {
	if bytes < 999.5 {
		return count(bytes) + " B"
	}
	return scaled(bytes, " B", " kB", " MB", " GB")
}

func count(x float64) string { return strconv.FormatFloat(x, 'f', 0, 64) }

func percent(share float64) string { return count(100*share) + "%" }

func times(ratio float64) string {
	if ratio >= 0.995 && ratio < 9.95 {
		return strconv.FormatFloat(ratio, 'f', 1, 64) + "×"
	} else if ratio >= 1 {
		return count(ratio) + "×"
	}
	return digits(ratio) + "×"
}

func unlessZero(x float64, spell func(float64) string) string {
	if x == 0 {
		return ""
	}
	return spell(x)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
