package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/paulmach/orb"
)

const (
	tagPixelScale, tagTiepoint, tagTransformation, tagGeoKeys = 33550, 33922, 34264, 34735

	keyModel, keyRasterType                     = 1024, 1025
	keyGeographic, keyDatum, keyAngularUnit     = 2048, 2050, 2054
	keyProjected, keyProjection, keyLinearUnit  = 3072, 3074, 3076
	keyVertical, keyVerticalUnit                = 4096, 4099
	modelProjected, modelGeographic             = 1, 2
	pixelIsPoint, userDefined                   = 2, 32767
	unitMetre, unitFoot, unitUSFoot, unitDegree = 9001, 9002, 9003, 9102

	fixWarp = "convert it with: gdalwarp -t_srs EPSG:4326 -r bilinear -dstnodata -32768 in.tif out.tif"
)

// nearWGS84 has the EPSG codes of geographic systems within about two metres of WGS 84: itself, ETRS89
// and its national forms, NAD83 in five forms, GDA94, GDA2020, NZGD2000, SIRGAS, JGD and a few more.
var nearWGS84 = []int{4326, 4258, 4171, 4619, 4151, 4269, 4152, 4617, 4759, 6318, 4283, 7844, 4167, 4674, 4612, 6668, 4490, 4148, 4737}

// utmCodes has runs of EPSG codes that name consecutive UTM zones on those datums.
var utmCodes = []struct {
	first, last int
	zone        zone
}{
	{32601, 32660, 1}, {32701, 32760, -1}, // WGS 84
	{25828, 25837, 28}, {3040, 3049, 28}, {3006, 3006, 33}, {3067, 3067, 35}, // ETRS89
	{26901, 26923, 1}, {3740, 3749, 10}, {3708, 3726, 1}, {6330, 6348, 1}, // NAD83
	{3154, 3157, 7}, {2955, 2957, 11}, {3158, 3160, 14}, {2958, 2962, 17}, // NAD83(CSRS)
	{28348, 28358, -48}, {7846, 7859, -46}, {2133, 2135, -58}, // GDA94, GDA2020, NZGD2000
	{31965, 31976, 11}, {31977, 31985, -17}, {3097, 3101, 51}, {6688, 6692, 51}, // SIRGAS, JGD
	{16001, 16060, 1}, {16101, 16160, -1}, // the projection alone, with the datum in another key
}

// geoKeys has the keys whose value is one number. An absent one is zero.
type geoKeys map[uint64]int

func readGeoreference(d *directory, r *raster) (err error) {
	keys := geoKeys{}
	for list := d.integers(tagGeoKeys); len(list) >= 8; list = list[4:] {
		if key := list[4:8]; key[1] == 0 {
			keys[key[0]] = int(uint16(key[3]))
		}
	}
	if r.zone, err = keys.zone(); err != nil {
		return err
	}
	switch {
	case r.zone > 0:
		r.format = fmt.Sprintf("GeoTIFF, UTM zone %d north", r.zone)
	case r.zone < 0:
		r.format = fmt.Sprintf("GeoTIFF, UTM zone %d south", -r.zone)
	default:
		r.format = "GeoTIFF, geographic"
	}
	scale, tie, matrix := d.doubles(tagPixelScale), d.doubles(tagTiepoint), d.doubles(tagTransformation)
	switch {
	case len(scale) >= 2 && len(tie) == 6:
		r.step = orb.Point{scale[0], -scale[1]}
		r.first = orb.Point{tie[3] - tie[0]*r.step[0], tie[4] - tie[1]*r.step[1]}
	case len(matrix) == 16 && matrix[1] == 0 && matrix[4] == 0:
		r.first, r.step = orb.Point{matrix[3], matrix[7]}, orb.Point{matrix[0], matrix[5]}
	case len(matrix) == 16 || len(tie) > 6:
		return errors.New("its grid is rotated, or placed by control points; " + fixWarp)
	default:
		return errors.New("it does not say where it lies; if a .tfw file does, merge them with: gdal_translate in.tif out.tif")
	}
	if keys[keyRasterType] != pixelIsPoint {
		r.first = r.node(0.5, 0.5)
	}
	return readVertical(d, keys, &r.samples)
}

func (keys geoKeys) zone() (zone, error) {
	geographic := keys[keyGeographic]
	if (geographic == 0 || geographic == userDefined) && keys[keyDatum] != 0 {
		geographic = keys[keyDatum] - 2000 // EPSG numbers the older datums 2000 above their systems
	}
	nearDatum := slices.Contains(nearWGS84, geographic)
	switch model, code := keys[keyModel], keys[keyProjected]; {
	case model == modelProjected || model != modelGeographic && code != 0:
		if (code == 0 || code == userDefined) && nearDatum {
			code = keys[keyProjection]
		}
		for _, run := range utmCodes {
			if code >= run.first && code <= run.last && cmp.Or(keys[keyLinearUnit], unitMetre) == unitMetre {
				if run.zone < 0 {
					return run.zone - zone(code-run.first), nil
				}
				return run.zone + zone(code-run.first), nil
			}
		}
		return 0, fmt.Errorf("its projection (%s) is not UTM in metres on WGS 84 or a like datum; %s", epsgName(code), fixWarp)
	case model == 0 && geographic == 0:
		return 0, errors.New("it names no coordinate system; set one with: gdal_translate -a_srs EPSG:<code> in.tif out.tif")
	case model > modelGeographic || !nearDatum || !slices.Contains([]int{0, unitDegree, 9122}, keys[keyAngularUnit]):
		return 0, fmt.Errorf("its coordinates (%s) are not degrees on WGS 84 or a like datum; %s", epsgName(cmp.Or(keys[keyGeographic], geographic)), fixWarp)
	}
	return 0, nil
}

func epsgName(code int) string {
	if code <= 0 || code == userDefined {
		return "user-defined"
	}
	return fmt.Sprint("EPSG:", code)
}
