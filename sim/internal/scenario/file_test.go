package scenario

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/flightwarden/flightwarden/config/strictyaml"
)

const least = "version: 1\ntitle: t\nmission: {north: 100, up: 10}\n"

func TestRefusalsNameFileLineAndCause(t *testing.T) {
	for text, wanted := range map[string]string{
		"":                     `f.yaml:1: not a scenario`,
		"version: 2\nnew: key": `f.yaml:1: version: this flightwarden reads format 1, not "2"`,
		"version: 1\ntitle: t": `f.yaml:1: a scenario needs a mission`,

		least + "titel: x":                                   `f.yaml:4: "titel" is not one of about,`,
		least + "title: u":                                   `f.yaml:4: "title" is given twice`,
		least + "about: \"\\e[2J\"":                          `is not plain text`,
		least + "fence:":                                     `f.yaml:4: fence: has no value`,
		least + "seed: 1.9":                                  `f.yaml:4: seed: "1.9" is not a whole number`,
		least + "firmware: inav":                             `"inav" is not one of px4, ardupilot`,
		least + "vehicle:\n  speed_mps: 2,5":                 `f.yaml:5: speed_mps: "2,5" is not a number`,
		least + "vehicle: {battery: {charge: 80}}":           `charge: 80 is not from 0.01 to 1`,
		least + "vehicle: {params: {px5: {A: 1}}}":           `"px5" is not one of px4`,
		least + "wind: {north: .nan}":                        `is not a number`,
		least + "no_land: {name: road}":                      `needs one of box, polygon and radius_m`,
		least + "expect: {no_land_m: over 5}":                `f.yaml:4: no_land_m: there is no no_land area`,
		least + "lands_at: home\nlanding_sequence: {up: 9}":  `either lands_at or landing_sequence`,
		least + "cases: {mission: {up: 9, drop_kg: 1}}":      `more than vehicle.payload_kg`,
		least + "fence: {keep_out: true}":                    `needs one of box, polygon and radius_m`,
		least + "fence: {radius_m: 50, ceiling_m: 9}":        `need keep_out and in_file`,
		least + "config: {fence.bufer_m: 3}":                 `f.yaml:4: config: fence.bufer_m`,
		least + "link: {drop: GPS}":                          `"GPS" is not all or a MAVLink message`,
		least + "steps:\n- after: 5":                         `f.yaml:5: after: "5" is not a time with its unit`,
		least + "steps:\n- after: 3h\n- after: 3h":           `step 2: the waits add up`,
		least + "steps:\n- within: 5s":                       `there is no when`,
		least + "steps:\n- do: gps_lots":                     `f.yaml:5: do: "gps_lots" is not one of`,
		least + "steps:\n- do: drain_to":                     `drain_to needs a value`,
		least + "steps:\n- do: {wind: {nroth: 1}}":           `wind: "nroth" is not one of east, north, up`,
		least + "steps:\n- do: {go_to: {north: 1}}":          `needs a height`,
		least + "expect: {closest: over 1}":                  `"closest" is not one of`,
		least + "expect: {closest_m: 4 to 2}":                `"4 to 2" is not a range`,
		least + "expect: {action: hold}":                     `"hold" is not an action and its cause`,
		least + "expect: {sent: {LAND: none}}":               `"LAND" is not a MAVLink command`,
		least + "expect: {heard: {'(': none}}":               `missing closing )`,
		least + "expect: {since: x}":                         `since names no step`,
		least + "about: &a x\nsources: *a":                   `f.yaml:5: sources: aliases are not read`,
		least + "cases:\n- {cases: []}":                      `f.yaml:5: cases: "cases" is not one of`,
		least + "plan: absent.plan":                          `f.yaml:4: plan:`,
		least + "---\n" + least:                              `a second YAML document`,
		least + "cases: [" + strings.Repeat("{},", 33) + "]": `more than the limit of 32`,
		least + strings.Repeat("#", strictyaml.MaxBytes):     `larger than the limit of 256 KiB`,
	} {
		_, err := Parse("f.yaml", []byte(text))
		require.ErrorContains(t, err, wanted)
	}
}

func TestAConditionThatChecksNothingIsRefused(t *testing.T) {
	for text, wanted := range map[string]string{
		"steps:\n- after: 1s\n- throughout: {height_m: over 5}":          `f.yaml:6: steps: throughout is checked during a wait`,
		"expect:\n  state: landed\n  closest_m: over 5":                  `f.yaml:6: closest_m: there is no fence`,
		"steps:\n- when: {closest_m: over 5}":                            `f.yaml:5: closest_m: there is no fence`,
		"agree: {closest_m: 1}":                                          `f.yaml:4: closest_m: there is no fence`,
		"cases:\n- fence: {radius_m: 50}\n- expect: {closest_m: over 5}": `f.yaml:6: closest_m: there is no fence`,
		"expect: {action: hold/fense}":                                   `f.yaml:4: action: "hold/fense" is not .* the actions are .* hold, return, .* the causes .* energy, .* fence, `,
		"expect: {first_action: hodl/fence}":                             `f.yaml:4: first_action: "hodl/fence" is not .* the actions are .* hold, .* the causes .* fence, `,
		"expect: {actions: [continue/none, return/rule, land/station]}":  `f.yaml:4: actions: "land/station" is not`,
	} {
		_, err := Parse("f.yaml", []byte(least+text))
		require.Error(t, err, text)
		require.Regexp(t, wanted, err.Error())
	}
	_, err := Parse("f.yaml", []byte(least+"steps: {do: {upload_fence: {radius_m: 50}}}\nexpect: {closest_m: over 5}"))
	require.NoError(t, err)
}

func TestAParameterMustBeSimulatedOrDeclaredExtra(t *testing.T) {
	for text, wanted := range map[string]string{
		"vehicle: {params: {px4: {RTL_RETRUN_ALT: 9}}}":                  `vehicle.params: "RTL_RETRUN_ALT" is not a simulated parameter of px4`,
		"vehicle: {params: {px4: {RTL_ALT: 900}}}":                       `RTL_RETURN_ALT`,
		"vehicle: {copter_4_7: true, params: {ardupilot: {RTL_ATL: 9}}}": `RTL_ALT_M`,
		"steps: {only: px4, do: {params: {RTL_ALT: 900}}}":               `step 1: params: "RTL_ALT" is not`,
		"firmware: px4\nsteps: {do: {params: {RTL_ALT: 900}}}":           `step 1: params: "RTL_ALT" is not`,
		"steps: {do: {params: {RTL_ATL: 900}}}":                          `of px4 or ardupilot`,
	} {
		_, err := Parse("f.yaml", []byte(least+text))
		require.ErrorContains(t, err, wanted)
	}

	file, err := Parse("f.yaml", []byte(least+`vehicle: {extra_params: {px4: {SIH_MASS: 2}}}
steps: {do: {params: {SIH_MASS: 3, RTL_ALT: 900}}}`))
	require.NoError(t, err)
	require.Equal(t, 2.0, file.On("px4")[0].Spec().Params["SIH_MASS"])
}

func TestACaseMergesKeysAndReplacesLists(t *testing.T) {
	file, err := Parse("f.yaml", []byte(least+`vehicle: {speed_mps: 5, params: {px4: {GF_ACTION: 1}}}
cases:
  - {title: first, vehicle: {params: {px4: {RTL_TYPE: 2}}}, mission: {east: 7, up: 3}}
  - {}`))
	require.NoError(t, err)
	first, second := file.Cases[0], file.Cases[1]
	require.Equal(t, []string{"t: first", "t: case 2"}, []string{first.Title, second.Title})
	require.Equal(t, 5.0, first.Vehicle.SpeedMPS)
	require.Equal(t, []Point{{East: 7, Up: 3}}, first.Mission)
	require.Equal(t, map[string]float64{"GF_ACTION": 1, "RTL_TYPE": 2}, first.Vehicle.Params["px4"])
	require.Equal(t, map[string]float64{"GF_ACTION": 1}, second.Vehicle.Params["px4"])
}

func TestAPlanGivesHomeMissionFenceAndRally(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a.plan"), []byte(`{"fileType": "Plan", "version": 1,
		"mission": {"version": 2, "plannedHomePosition": [50, 4, 100], "items": [
			{"type": "SimpleItem", "command": 16, "frame": 0, "params": [0, 0, 0, 0, 50.001, 4, 125]}]},
		"geoFence": {"version": 2, "circles": [{"inclusion": true, "circle": {"center": [50, 4], "radius": 300}}]},
		"rallyPoints": {"version": 2, "points": [[50.002, 4, 30]]}}`), 0o600))
	file, err := Parse(filepath.Join(dir, "f.yaml"), []byte("version: 1\ntitle: t\nplan: a.plan"))
	require.NoError(t, err)
	s := file.Cases[0]
	require.Equal(t, Home{Lat: 50, Lon: 4, HeightM: 100}, s.Home)
	require.InDeltaSlice(t, []float64{111, 25, 222}, []float64{s.Mission[0].North, s.Mission[0].Up, s.Rally[0].North}, 1)
	require.InDelta(t, 300, ClearanceM(s.Fence, Point{}), 0.01)
}

// Whatever is accepted can be saved and read back.
func FuzzParse(f *testing.F) {
	paths, err := filepath.Glob("../../scenarios/a0[1-7]*.yaml")
	require.NoError(f, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if strings.Contains(string(text), "plan") {
			t.Skip("it would read another file")
		}
		file, err := Parse("f.yaml", text)
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "f.yaml:"), err)
		}
		for _, s := range file.Cases {
			saved, err := Marshal(s)
			require.NoError(t, err)
			again, err := Parse("f.yaml", saved)
			require.NoError(t, err, string(saved))
			require.Len(t, again.Cases[0].Steps, len(s.Steps))
			require.Equal(t, s.Mission, again.Cases[0].Mission)
		}
	})
}
