package geo

import "math"

// Vec is a horizontal vector: an offset in metres, or its rate of change.
type Vec struct{ East, North float64 }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.East + w.East, v.North + w.North} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.East - w.East, v.North - w.North} }

// Scale returns v × k.
func (v Vec) Scale(k float64) Vec { return Vec{v.East * k, v.North * k} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float64 { return v.East*w.East + v.North*w.North }

// Cross is positive when w points to the left of v.
func (v Vec) Cross(w Vec) float64 { return v.East*w.North - v.North*w.East }

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v's direction, or the zero vector when it has none.
func (v Vec) Unit() Vec {
	if length := v.Len(); length > 0 {
		return v.Scale(1 / length)
	}
	return Vec{}
}
