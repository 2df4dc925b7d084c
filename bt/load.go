package bt

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The limits of a tree, with its subtrees expanded, and of its files.
const (
	maxDepth     = 64
	maxNodes     = 2000
	maxFiles     = 32
	maxFileBytes = 1 << 20
)

// Loader reads BehaviorTree.CPP version 4 XML. An unsupported feature is an error that names its file
// and line.
type Loader struct {
	// Models are the leaves that files may use.
	Models []Model
	// FS is where files are read from; nil is the operating system's.
	FS fs.FS
	// Library, if set, holds *.xml files of subtrees. One is used when the loaded files do not define a tree
	// with its ID.
	Library fs.FS
}

// File is a file as it was read.
type File struct {
	Path string
	Data []byte
}

// Load returns the main tree of a file, and that file followed by those it includes.
// The main tree is the one that main_tree_to_execute names, or else the only one that
// is not a subtree. Files that only replace subtrees of the Library get its main tree.
func (l Loader) Load(path string) (*Spec, []File, error) {
	x := expander{models: map[string]*Model{}}
	for _, model := range l.Models {
		if _, taken := builtins[model.ID]; taken || x.models[model.ID] != nil {
			return nil, nil, fmt.Errorf("bt: there are two nodes called %s", model.ID)
		}
		x.models[model.ID] = &model
	}
	own, library := newReader(l.FS), newReader(l.Library)
	if err := own.read(path, nil); err != nil {
		return nil, nil, err
	}
	if l.Library != nil {
		paths, _ := fs.Glob(l.Library, "*.xml") // only a bad pattern is an error
		for _, path := range paths {
			if err := library.read(path, nil); err != nil {
				return nil, nil, err
			}
		}
	}
	x.trees, x.defaults = library.trees, library.defaults
	maps.Copy(x.trees, own.trees)
	maps.Copy(x.defaults, own.defaults)

	main, err := own.mainTree(x.trees, library.main)
	if err != nil {
		return nil, nil, err
	}
	root, err := x.tree(main, own.root, nil, 0)
	if err != nil {
		return nil, nil, err
	}
	// Unused trees are checked for errors too, though no caller supplies their ports.
	for _, id := range slices.Sorted(maps.Keys(own.trees)) {
		if !x.used[id] {
			if _, err := x.tree(id, own.root, &scope{unused: true}, 0); err != nil {
				return nil, nil, err
			}
		}
	}
	return root, own.files, nil
}

// reader collects the trees of a file and of those it includes.
type reader struct {
	open     func(string) (fs.File, error)
	root     *element // of the first file
	main     string   // the first main_tree_to_execute in any file
	files    []File
	trees    map[string]*element
	defaults map[string]map[string]string // of each subtree's ports
}

func newReader(from fs.FS) *reader {
	r := &reader{trees: map[string]*element{}, defaults: map[string]map[string]string{}}
	r.open = func(path string) (fs.File, error) { return os.Open(path) }
	if from != nil {
		r.open = func(path string) (fs.File, error) { return from.Open(filepath.ToSlash(path)) }
	}
	return r
}

func (r *reader) read(path string, includers []string) error {
	path = filepath.Clean(path)
	switch {
	case slices.Contains(includers, path):
		return fmt.Errorf("a cycle: %s includes itself", path)
	case slices.ContainsFunc(r.files, func(f File) bool { return f.Path == path }):
		return nil
	case len(r.files) == maxFiles:
		return fmt.Errorf("more than %d files", maxFiles)
	}
	data, err := r.contents(path)
	if err != nil {
		return err
	}
	root, err := parseXML(path, data)
	if err != nil {
		return err
	}
	if format := cmp.Or(root.attributes["BTCPP_format"], "4"); format != "4" {
		return root.errorf("BTCPP_format is %.20q; only 4 is read", format)
	}
	r.root, r.files = cmp.Or(r.root, root), append(r.files, File{path, data})
	r.main = cmp.Or(r.main, root.attributes["main_tree_to_execute"])
	if err := root.allowOnly("BTCPP_format", "main_tree_to_execute", "project_name"); err != nil {
		return err
	}
	for _, e := range root.children {
		if err := r.take(e, append(includers, path)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) contents(path string) ([]byte, error) {
	file, err := r.open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s: larger than %d bytes", path, maxFileBytes)
	}
	return data, err
}

func (r *reader) take(e *element, includers []string) error {
	switch e.tag {
	case "BehaviorTree":
		id := cmp.Or(e.attributes["ID"], "Main")
		if other := r.trees[id]; other != nil {
			return e.errorf("the tree %.60q is already defined at %s", id, other.place())
		}
		if len(e.children) != 1 {
			return e.errorf("a BehaviorTree takes one child, not %d", len(e.children))
		}
		r.trees[id] = e
		return e.allowOnly("ID")
	case "include":
		path := e.attributes["path"]
		if path == "" || len(e.attributes) > 1 {
			return e.errorf("an include takes a path and nothing else")
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(e.file), path)
		}
		if err := r.read(path, includers); err != nil {
			return e.errorf("include: %w", err)
		}
	case "TreeNodesModel": // for editors; only the subtrees' port defaults affect a run
		for _, model := range e.children {
			if model.tag == "SubTree" {
				defaults := map[string]string{}
				for _, port := range model.children {
					defaults[port.attributes["name"]] = port.attributes["default"]
				}
				r.defaults[model.attributes["ID"]] = defaults
			}
		}
	default:
		return e.errorf("<%s> does not belong here; <root> holds BehaviorTree, include and TreeNodesModel", e.tag)
	}
	return nil
}

func (r *reader) mainTree(all map[string]*element, otherwise string) (string, error) {
	if id := r.root.attributes["main_tree_to_execute"]; id != "" {
		return id, nil
	}
	tops := maps.Clone(r.trees)
	var dropSubtrees func(*element)
	dropSubtrees = func(e *element) {
		if e.tag == "SubTree" {
			delete(tops, e.attributes["ID"])
		}
		for _, child := range e.children {
			dropSubtrees(child)
		}
	}
	for _, tree := range all {
		dropSubtrees(tree)
	}
	switch ids := slices.Sorted(maps.Keys(tops)); {
	case len(r.trees) == 0:
		return "", r.root.errorf("there is no BehaviorTree")
	case len(ids) == 0 && otherwise != "":
		return otherwise, nil
	case len(ids) == 0:
		return "", r.root.errorf("a cycle: every tree is a subtree of another")
	case len(ids) > 1:
		return "", r.root.errorf("set main_tree_to_execute to one of %.200s", strings.Join(ids, ", "))
	default:
		return ids[0], nil
	}
}

func (e *element) allowOnly(names ...string) error {
	for _, name := range slices.Sorted(maps.Keys(e.attributes)) {
		if !slices.Contains(names, name) {
			return e.errorf("<%s> has no attribute %s; it has %s", e.tag, name, strings.Join(names, ", "))
		}
	}
	return nil
}
