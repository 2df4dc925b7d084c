package terrain

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

const tagGDALMetadata = 42112

var (
	metresPerUnit = map[int]float64{unitMetre: 1, unitFoot: 0.3048, unitUSFoot: 1200.0 / 3937}
	// GeoTIFF 1.1 leaves the unit out where the EPSG code of the vertical system implies it.
	unitOfVertical = map[int]int{
		5702: unitUSFoot, 6360: unitUSFoot, 8052: unitUSFoot,
		5754: unitFoot, 6130: unitFoot, 6131: unitFoot, 6132: unitFoot, 8050: unitFoot, 8228: unitFoot,
	}
	unitOfName = map[string]int{"ft": unitFoot, "foot": unitFoot, "feet": unitFoot, "us survey foot": unitUSFoot, "ftus": unitUSFoot, "us-ft": unitUSFoot}
)

// readVertical finds how stored values become metres above sea level.
func readVertical(d *directory, keys geoKeys, s *samples) error {
	vertical := keys[keyVertical]
	// These are WGS 84, ETRS89, GDA and NAD83 in three dimensions, and the bare ellipsoids of GeoTIFF 1.0.
	if vertical == 4979 || vertical == 4937 || vertical == 4939 || vertical == 7843 || vertical == 6319 || vertical > 5000 && vertical <= 5033 {
		return errors.New("its heights are above the ellipsoid, up to 100 m from sea level; convert them with: gdalwarp -t_srs EPSG:4326+5773 in.tif out.tif")
	}
	scale, offset, namedUnit := 1.0, 0.0, 0
	// Without a vertical system, writers put anything in the third scale.
	if steps, tie := d.doubles(tagPixelScale), d.doubles(tagTiepoint); vertical != 0 && len(steps) == 3 && len(tie) == 6 && steps[2] != 0 {
		scale, offset = steps[2], tie[5]-tie[2]*steps[2]
	}
	var metadata struct {
		Item []struct {
			Role  string `xml:"role,attr"`
			Value string `xml:",chardata"`
		}
	}
	if text := d.text(tagGDALMetadata); strings.Contains(text, "role=") {
		if err := xml.Unmarshal([]byte(text), &metadata); err != nil {
			return damaged(err)
		}
	}
	for _, item := range metadata.Item {
		var err error
		switch value := strings.TrimSpace(item.Value); item.Role {
		case "scale":
			scale, err = strconv.ParseFloat(value, 64)
		case "offset":
			offset, err = strconv.ParseFloat(value, 64)
		case "unittype":
			namedUnit = unitOfName[strings.ToLower(value)]
		}
		if err != nil {
			return damaged("the " + item.Role + " of its heights is not a number")
		}
	}
	if scale == 0 || math.IsNaN(scale+offset) || math.IsInf(scale+offset, 0) {
		return damaged("its heights have no usable scale")
	}
	unit := cmp.Or(keys[keyVerticalUnit], unitOfVertical[vertical], namedUnit, unitMetre)
	metres, known := metresPerUnit[unit]
	if !known {
		return fmt.Errorf("its heights are in a unit (%s) other than metres or feet; export it in metres", epsgName(unit))
	}
	s.scaleM, s.offsetM = scale*metres, offset*metres
	return nil
}
