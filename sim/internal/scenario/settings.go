package scenario

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/paulmach/orb"

	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/geofence/geo"
)

func (r *runner) startSupervisor() error {
	cfg, err := config.Load(r.options.ConfigFile, r.overrides)
	if err != nil {
		return err
	}
	cfg.SystemID = 0
	if r.Scenario.Home.Lat == 0 && r.Scenario.Home.Lon == 0 { // the config's zones are not near the default home
		cfg.Fence.KeepIn, cfg.Fence.KeepOut, cfg.LandingZones, cfg.LandingZoneFiles = nil, nil, nil, nil
		if r.overrides[noLandKey] == "" {
			cfg.NoLand = nil
		}
	}
	if cfg.Terrain.Files = r.Scenario.KnownTerrain(cfg.Terrain.Files); r.Scenario.HillsKnown {
		if cfg.Terrain.Files, err = r.writeHills(); err != nil {
			return err
		}
	}
	for _, zone := range r.Scenario.LandingZones {
		at := geo.Move(r.home.Point, zone.Vec())
		entry := config.LandingZone{Name: zone.Name, Lat: at.Lat(), Lon: at.Lon(), RadiusM: cmp.Or(zone.RadiusM, 3), Base: zone.Base}
		if zone.Base { // whoever plans to end flights there knows its height
			entry.HeightM = geo.AboveHome(r.Scenario.Ground().HeightM(zone.Vec()))
		}
		cfg.LandingZones = append(cfg.LandingZones, entry)
	}
	if len(r.Scenario.NoLand) > 0 {
		path, err := r.writeNoLand()
		if err != nil {
			return err
		}
		cfg.NoLand = append(cfg.NoLand, config.ZoneFile{Path: path})
	}
	if r.Scenario.Tree != "" {
		if cfg.Tree, err = r.writeFile("tree.xml", []byte(r.Scenario.Tree)); err != nil {
			return err
		}
	}
	for i, zone := range r.Scenario.Fence {
		if !zone.InFile {
			continue
		}
		path, err := r.writeZone(fmt.Sprint("zone-", i+1), zone)
		if err != nil {
			return err
		}
		if zone.KeepOut {
			cfg.Fence.KeepOut = append(cfg.Fence.KeepOut, config.ZoneFile{Path: path})
		} else {
			cfg.Fence.KeepIn, cfg.Fence.KeepInRule = append(cfg.Fence.KeepIn, config.ZoneFile{Path: path}), config.InsideAll
		}
	}
	return r.world.StartSupervisor(cfg)
}

type object = map[string]any

// writeZone writes a keep-out as an ED-269 zone, and a keep-in as GeoJSON or, since that
// has no circles, as a QGroundControl plan.
func (r *runner) writeZone(name string, zone Zone) (path string, err error) {
	content, extension := r.outline(zone), ".geojson"
	switch {
	case zone.KeepOut:
		content, extension = object{"UASZoneList": []object{r.ed269Zone(name, zone)}}, ".json"
	case zone.RadiusM > 0:
		centre := geo.Move(r.home.Point, zone.Centre.Vec())
		circle := object{"center": []float64{centre.Lat(), centre.Lon()}, "radius": zone.RadiusM}
		content, extension = object{"fileType": "Plan", "version": 1, "geoFence": object{
			"version": 2, "circles": []object{{"version": 1, "inclusion": true, "circle": circle}},
		}}, ".plan"
	}

	text, err := json.Marshal(content)
	if err != nil {
		return "", err
	}
	return r.writeFile(name+extension, text)
}

// outline is a zone's shape as a GeoJSON polygon, or as ED-269's circle.
func (r *runner) outline(zone Zone) object {
	shape := zone.Shape()
	if shape.Polygon == nil {
		return object{"type": "Circle", "center": geo.Move(r.home.Point, shape.Centre), "radius": shape.RadiusM}
	}
	var ring orb.Ring
	for _, corner := range append(shape.Polygon, shape.Polygon[0]) {
		ring = append(ring, geo.Move(r.home.Point, corner))
	}
	return object{"type": "Polygon", "coordinates": orb.Polygon{ring}}
}

func (r *runner) ed269Zone(name string, zone Zone) object {
	period := object{"permanent": "NO", "startDateTime": "2025-01-01T00:00:00Z", "endDateTime": "2069-12-31T00:00:00Z"}
	if zone.Expired {
		period["endDateTime"] = "2025-12-31T00:00:00Z"
	}
	return object{
		"identifier": name, "name": name, "restriction": "PROHIBITED", "applicability": []object{period},
		"geometry": []object{{
			"uomDimensions": "M", "horizontalProjection": r.outline(zone),
			"lowerLimit": zone.FloorM, "lowerVerticalReference": "AGL",
			"upperLimit": geo.AboveHome(cmp.Or(zone.CeilingM, maxHeightM)).Over(r.home.Height), "upperVerticalReference": "AMSL",
		}},
	}
}

func (r *runner) writeFile(name string, text []byte) (path string, err error) {
	if r.dir == "" {
		if r.dir, err = os.MkdirTemp("", "flightwarden-scenario-"); err != nil {
			return "", err
		}
	}
	path = filepath.Join(r.dir, name)
	return path, os.WriteFile(path, text, 0o600)
}
