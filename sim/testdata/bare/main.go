// Command bare is the least that a Go program can do with a link, as a baseline for the daemon's benchmark. It
// reads each datagram from the address in its argument, and sends every eighth position back.
package main

import (
	"log"
	"net"
	"os"
)

func main() {
	const idAt, globalPositionInt = 7, 33
	conn, err := net.Dial("udp", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	_, err = conn.Write([]byte("hello"))
	for buffer, positions := make([]byte, 2048), 0; err == nil; {
		var n int
		if n, err = conn.Read(buffer); n > idAt && buffer[idAt] == globalPositionInt {
			if positions++; positions%8 == 0 {
				_, err = conn.Write(buffer[:n])
			}
		}
	}
	log.Fatal(err)
}
