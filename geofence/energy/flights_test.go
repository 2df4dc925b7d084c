package energy

import (
	"cmp"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/geofence/geo"
)

// The prior was fitted to the flights before this one, of May and June 2019. The rest were
// flown from July on.
const firstScoredFlight = 142

type second struct {
	effort Effort
	powerW float64
}

// matriceFlights returns the airborne seconds of each flight by Rodrigues et al.
func matriceFlights(t *testing.T) map[int][]second {
	file, err := os.Open(filepath.Join(cmp.Or(os.Getenv("FLIGHTWARDEN_TESTDATA"), "../../../shared/data"), "flights/matrice100-power.csv"))
	if err != nil {
		t.Skip("no real flights to score: ", err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	flights, air, before := map[int][]second{}, StatedAir(geo.Vec{}), geo.Vec{}
	for _, row := range rows[1:] {
		number := func(column string) float64 {
			value, err := strconv.ParseFloat(row[slices.Index(rows[0], column)], 64)
			require.NoError(t, err)
			return value
		}
		id, velocity := int(number("flight")), geo.Vec{East: number("v_east_mps"), North: number("v_north_mps")}
		flights[id] = append(flights[id], second{air.Effort(velocity, velocity.Sub(before), number("v_up_mps")), number("power_w")})
		before = velocity
	}
	const idleW = 250
	for id, seconds := range flights {
		for seconds[0].powerW < idleW {
			seconds = seconds[1:]
		}
		for seconds[len(seconds)-1].powerW < idleW {
			seconds = seconds[:len(seconds)-1]
		}
		flights[id] = seconds
	}
	return flights
}

type score struct{ mean, lowest, lowestWithMargin, baseline float64 }

func scoreFlights(flights map[int][]second, wanted func(id int) bool) score {
	s, n := score{lowest: math.Inf(1), lowestWithMargin: math.Inf(1)}, 0.0
	for id, seconds := range flights {
		if !wanted(id) {
			continue
		}
		for _, at := range []int{len(seconds) / 3, len(seconds) / 2, 2 * len(seconds) / 3} {
			var model Model
			var rest Load
			var pastJ, trueJ float64
			for _, past := range seconds[:at] {
				model.Observe(past.effort, past.powerW, 1)
				pastJ += past.powerW
			}
			for _, next := range seconds[at:] {
				rest.Add(next.effort, 1)
				trueJ += next.powerW
			}
			hoverS, sigmaS := model.HoverS(&rest)
			miss := hoverS*model.HoverW()/trueJ - 1
			s.mean, s.lowest, n = s.mean+math.Abs(miss), min(s.lowest, miss), n+1
			s.lowestWithMargin = min(s.lowestWithMargin, 1.3*(hoverS+sigmaS)*model.HoverW()/trueJ-1)
			s.baseline += math.Abs(pastJ/float64(at)*rest[0]/trueJ - 1)
		}
	}
	s.mean, s.baseline = s.mean/n, s.baseline/n
	return s
}

func TestTheRestOfARealFlightIsPredicted(t *testing.T) {
	s := scoreFlights(matriceFlights(t), func(id int) bool { return id >= firstScoredFlight })
	t.Logf("%+v", s)
	require.LessOrEqual(t, s.mean, 0.025)
	require.Positive(t, s.lowestWithMargin)
}
