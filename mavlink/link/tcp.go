package link

import (
	"context"
	"errors"
	"maps"
	"net"
	"slices"
	"sync"
	"time"
)

const (
	dialTimeout = 3 * time.Second
	// The kernel retransmits for a quarter of an hour by default, and would deliver
	// an old command when the network came back.
	unacknowledgedTimeout = 2 * time.Second
)

// keepAlive finds a dead peer even when nothing is being sent.
var keepAlive = net.KeepAliveConfig{Enable: true, Idle: time.Second, Interval: time.Second, Count: 3}

type tcpStream struct{ *net.TCPConn }

func newTCPStream(conn *net.TCPConn) tcpStream {
	// These fail only on a connection that is already dead, as its first read will say.
	_ = conn.SetKeepAliveConfig(keepAlive)
	_ = conn.SetLinger(0)
	_ = control(conn, limitRetransmission)
	return tcpStream{conn}
}

func (s tcpStream) Write(data []byte) (int, error) {
	if err := s.SetWriteDeadline(time.Now().Add(stallTimeout)); err != nil {
		return 0, err
	}
	return s.TCPConn.Write(data)
}

func dialTCP(ctx context.Context, address Address) (stream, error) {
	dialer := net.Dialer{Timeout: dialTimeout}
	conn, err := dialer.DialContext(ctx, "tcp", address.hostPort())
	if err != nil {
		return nil, err
	}
	return newTCPStream(conn.(*net.TCPConn)), nil
}

func (l *Link) listenTCP() error {
	listener, err := net.Listen(l.address.network("tcp"), l.address.hostPort())
	if err != nil {
		return err
	}
	l.address.number = listener.Addr().(*net.TCPAddr).Port
	l.closeAtEnd(listener.Close)
	l.workers.Go(func() {
		clients := tcpClients{all: map[*tcpClient]struct{}{}}
		l.retry(func() { l.fail(l.accept(listener, &clients)) })
	})
	return nil
}

func (l *Link) accept(listener net.Listener, clients *tcpClients) error {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		ctx, evict := context.WithCancelCause(l.ctx)
		client := &tcpClient{evict: evict}
		clients.add(client)
		l.workers.Go(func() {
			defer clients.remove(client)
			l.serve(ctx, newTCPStream(conn.(*net.TCPConn)), func(at time.Time) { clients.hear(client, at) })
		})
	}
}

// tcpClients makes room for a newcomer at the cost of the client silent for
// longest, so idle connections can neither lock the autopilot out nor push it out.
type tcpClients struct {
	mu  sync.Mutex
	all map[*tcpClient]struct{}
}

type tcpClient struct {
	heard time.Time // zero until its first frame
	evict context.CancelCauseFunc
}

func (c *tcpClients) add(client *tcpClient) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.all) == maxPeers {
		quietest := slices.MinFunc(slices.Collect(maps.Keys(c.all)), func(a, b *tcpClient) int { return a.heard.Compare(b.heard) })
		quietest.evict(errors.New("too many clients"))
		delete(c.all, quietest)
	}
	c.all[client] = struct{}{}
}

func (c *tcpClients) hear(client *tcpClient, at time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	client.heard = at
}

func (c *tcpClients) remove(client *tcpClient) {
	c.mu.Lock()
	defer c.mu.Unlock()
	client.evict(nil)
	delete(c.all, client)
}
