package signer

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flightwarden/flightwarden/mavlink/wire"
	"github.com/flightwarden/flightwarden/supervisor/internal/statedir"
)

const (
	maxKeyFileBytes = 1024
	keyDigits       = 2 * len(wire.Key{})
	ceilingVersion  = 1
)

func readKey(path string) (wire.Key, error) {
	file, err := os.Open(path)
	if err != nil {
		return wire.Key{}, errors.Unwrap(err) // the caller names the file
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return wire.Key{}, err
	}
	text, err := io.ReadAll(io.LimitReader(file, maxKeyFileBytes+1))
	if err != nil {
		return wire.Key{}, errors.Unwrap(err)
	}
	if info.Mode().Perm()&0o006 != 0 {
		return wire.Key{}, fmt.Errorf("other users can read or change the key; run: chmod o-rw %s", path)
	}
	return parseKey(string(text))
}

// parseKey keeps the text out of its errors, since those are logged.
func parseKey(text string) (key wire.Key, err error) {
	const want = "write one line: the key as 64 hex digits, or the passphrase"
	line := strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF"))
	digits := strings.TrimPrefix(strings.TrimPrefix(line, "0x"), "0X")
	isHex := strings.Trim(digits, "0123456789abcdefABCDEF") == ""
	switch {
	case len(text) > maxKeyFileBytes:
		return key, fmt.Errorf("larger than the limit of %d bytes; %s", maxKeyFileBytes, want)
	case line == "":
		return key, errors.New("the file is empty; " + want)
	case !utf8.ValidString(line) || strings.ContainsFunc(line, unicode.IsControl):
		return key, errors.New("this is not one line of UTF-8 text; " + want)
	case isHex && len(digits) == keyDigits:
		if _, err = hex.Decode(key[:], []byte(digits)); key == (wire.Key{}) {
			return key, errors.New("a key of zeros turns an autopilot's signing off; choose another")
		}
		return key, err
	case isHex && len(digits) > keyDigits*3/4:
		return key, fmt.Errorf("this has %d hex digits, and a key has %d; if it is a passphrase, write its SHA-256 instead", len(digits), keyDigits)
	}
	return sha256.Sum256([]byte(line)), nil // as Mission Planner, QGroundControl and MAVProxy do
}

// A ceilingFile is the store in state_dir.
type ceilingFile struct{ path string }

type ceilingRecord struct {
	Version int    `json:"version"`
	Ceiling uint64 `json:"timestamp_ceiling"`
}

func newCeilingFile(stateDir string) ceilingFile {
	return ceilingFile{filepath.Join(stateDir, "signing.json")}
}

func (f ceilingFile) load() (uint64, error) {
	text, err := os.ReadFile(f.path)
	if err != nil {
		return 0, err
	}
	var record ceilingRecord
	if err := json.Unmarshal(text, &record); err != nil {
		return 0, err
	}
	if record.Version != ceilingVersion || record.Ceiling >= maxTimestamp {
		return 0, errors.New("not a timestamp that this version stored")
	}
	return record.Ceiling, nil
}

func (f ceilingFile) save(ceiling uint64) error {
	if err := os.MkdirAll(filepath.Dir(f.path), 0o750); err != nil {
		return err
	}
	text, _ := json.Marshal(ceilingRecord{ceilingVersion, ceiling}) // two integers
	return statedir.Replace(f.path, append(text, '\n'))
}
