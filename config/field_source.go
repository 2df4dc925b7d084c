package config

// Source says where a key's value came from.
type Source string

// The sources.
const (
	FromDefault       Source = "default"
	FromFile          Source = "file"
	FromEnvironment   Source = "environment"
	FromFlag          Source = "flag"
	FromGroundStation Source = "ground station"
)

// Sources has the source of each value, by dotted key.
type Sources map[string]Source

const commandLine = "command line"

func (l *loader) sources() Sources {
	sources := Sources{}
	for _, k := range rootKey().leaves() {
		switch l.places[k.path] {
		case "":
			sources[k.path] = FromDefault
		case commandLine:
			sources[k.path] = FromFlag
		case k.variable():
			sources[k.path] = FromEnvironment
		default:
			sources[k.path] = FromFile
		}
	}
	return sources
}
