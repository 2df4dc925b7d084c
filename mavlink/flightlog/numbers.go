package flightlog

import "math"

// A number that a log lacks is NaN, and stays so through arithmetic.
var unknown = math.NaN()

func isKnown(values ...float64) bool {
	for _, value := range values {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return false
		}
	}
	return true
}

// or returns the value if it is known, and otherwise the fallback.
func or(value, fallback float64) float64 {
	if isKnown(value) {
		return value
	}
	return fallback
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// rounded returns the nearest integer within the limits, or the one that stands for unknown.
func rounded[T integer](value float64, least, most, ifUnknown T) T {
	if !isKnown(value) {
		return ifUnknown
	}
	return T(min(max(math.Round(value), float64(least)), float64(most)))
}

// whole returns an id, a count or a set of flags, or 0 for a number that can be none of them.
func whole(value float64) uint32 {
	if value >= 0 && value <= math.MaxUint32 {
		return uint32(value)
	}
	return 0
}

func toInt16(value float64) int16 { return rounded[int16](value, -math.MaxInt16, math.MaxInt16, 0) }

func toInt32(value float64) int32 { return rounded[int32](value, -math.MaxInt32, math.MaxInt32, 0) }

// toUint16 gives the greatest value for unknown, as MAVLink does.
func toUint16(value float64) uint16 {
	return rounded[uint16](value, 0, math.MaxUint16-1, math.MaxUint16)
}

const radiansPerDegree = math.Pi / 180
