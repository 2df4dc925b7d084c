// Package missions holds what the aircraft is asked to do: the shipped behaviour
// trees, and readers for the operator's files.
package missions

import (
	"embed"
	"io/fs"
)

// MainTree is the file in Trees that includes the others.
const MainTree = "landings.xml"

//go:embed *.xml
var trees embed.FS

// Trees returns the shipped trees' files, which are the only definition of default behaviour.
func Trees() fs.FS { return trees }
