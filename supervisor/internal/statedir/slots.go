package statedir

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
)

// A slot file has a fixed size and two slots, written alternately. So a write works on a full disk, and a failed or
// interrupted one leaves the other slot intact.
//
// A slot is a CRC-32 of the rest, a serial number, the data's size, and the data.
const (
	slotBytes   = 16 << 10
	headerBytes = 4 + 8 + 4
)

var order = binary.LittleEndian

// Load returns the data last stored in a slot file, or nil if that was empty or there is no file.
func Load(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	slots, err := readSlots(file)
	if err != nil {
		return nil, err
	}
	serial, data := newest(slots)
	if serial == 0 && len(bytes.Trim(slots, "\x00")) > 0 {
		return nil, fmt.Errorf("%s: the stored state is damaged", path)
	}
	if len(data) == 0 {
		return nil, nil
	}
	return data, nil
}

// Store overwrites the older slot. Only a file's first Store needs free space.
func Store(path string, data []byte) error {
	if len(data) > slotBytes-headerBytes {
		return fmt.Errorf("%s: %d bytes is over the limit of %d", path, len(data), slotBytes-headerBytes)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o640)
	if err != nil {
		return err
	}
	defer file.Close()
	slots, err := readSlots(file)
	if err != nil {
		return err
	}
	if size := len(slots); size < 2*slotBytes {
		if _, err := file.WriteAt(make([]byte, 2*slotBytes-size), int64(size)); err != nil {
			return err
		}
		if err := Sync(filepath.Dir(path)); err != nil {
			return err
		}
	}
	serial, _ := newest(slots)
	serial++
	body := append(order.AppendUint32(order.AppendUint64(nil, serial), uint32(len(data))), data...)
	slot := append(order.AppendUint32(nil, crc32.ChecksumIEEE(body)), body...)
	if _, err := file.WriteAt(slot, int64(serial%2)*slotBytes); err != nil {
		return err
	}
	return file.Sync()
}

func readSlots(file *os.File) ([]byte, error) {
	slots := make([]byte, 2*slotBytes)
	n, err := file.ReadAt(slots, 0)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return slots[:n], err
}

// newest returns a serial of 0 if no slot is whole.
func newest(slots []byte) (serial uint64, data []byte) {
	for ; len(slots) >= slotBytes; slots = slots[slotBytes:] {
		number, size := order.Uint64(slots[4:]), order.Uint32(slots[12:])
		if size <= slotBytes-headerBytes && number > serial && order.Uint32(slots) == crc32.ChecksumIEEE(slots[4:headerBytes+size]) {
			serial, data = number, slots[headerBytes:headerBytes+size]
		}
	}
	return serial, data
}
