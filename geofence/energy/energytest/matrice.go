// Package energytest gives tests the real flights of a DJI Matrice 100, by Rodrigues et al., Scientific Data 8, 155 (2021).
// They are no part of the project, and are read from the folder that FLIGHTWARDEN_TESTDATA names.
package energytest

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

const table = "matrice100-power.csv"

// Flight is one flight, from the motors' spinning up to their stopping.
type Flight struct {
	Number   int     `json:"flight"`
	Day      string  `json:"date"`
	PayloadG float64 `json:"payload_g"`
	SpeedMPS float64 `json:"set_speed_mps"` // 0 for a hover
	HeightM  float64 `json:"set_altitude_m"`
	Seconds  []Second
}

// Second holds the means over one second.
type Second struct {
	Position, Velocity geo.Vec
	ClimbMPS, PowerW   float64
}

// MatriceFlights returns all the flights, or skips the test if they are not there.
func MatriceFlights(tb testing.TB) []Flight {
	tb.Helper()
	dir := dataDir()
	file, err := os.Open(filepath.Join(dir, "flights", table))
	if err != nil {
		tb.Skip("no real flights; set FLIGHTWARDEN_TESTDATA: ", err)
	}
	defer file.Close()
	seconds, flights := readSeconds(tb, csv.NewReader(file)), readIndex(tb, dir)
	for i := range flights {
		flights[i].Seconds = withoutIdling(seconds[flights[i].Number])
	}
	return flights
}

// dataDir takes a relative path from the root of the module, since each package's tests run in a folder of their own.
func dataDir() string {
	dir := cmp.Or(os.Getenv("FLIGHTWARDEN_TESTDATA"), "../shared/data")
	if filepath.IsAbs(dir) {
		return dir
	}
	_, source, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(source), "../../..", dir)
}

func readIndex(tb testing.TB, dir string) []Flight {
	text, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	require.NoError(tb, err)
	var index struct{ Flights map[string]json.RawMessage }
	require.NoError(tb, json.Unmarshal(text, &index))
	var entry struct{ Expected struct{ Flights []Flight } }
	require.NoError(tb, json.Unmarshal(index.Flights[table], &entry))
	return entry.Expected.Flights
}

func readSeconds(tb testing.TB, r *csv.Reader) map[int][]Second {
	rows, err := r.ReadAll()
	require.NoError(tb, err)
	seconds := map[int][]Second{}
	for _, row := range rows[1:] {
		number := func(column string) float64 {
			value, err := strconv.ParseFloat(row[slices.Index(rows[0], column)], 64)
			require.NoError(tb, err)
			return value
		}
		flight := int(number("flight"))
		seconds[flight] = append(seconds[flight], Second{
			Position: geo.Vec{East: number("east_m"), North: number("north_m")},
			Velocity: geo.Vec{East: number("v_east_mps"), North: number("v_north_mps")},
			ClimbMPS: number("v_up_mps"), PowerW: number("power_w"),
		})
	}
	return seconds
}

func withoutIdling(seconds []Second) []Second {
	const idleW = 250
	for seconds[0].PowerW < idleW {
		seconds = seconds[1:]
	}
	for seconds[len(seconds)-1].PowerW < idleW {
		seconds = seconds[:len(seconds)-1]
	}
	return seconds
}
