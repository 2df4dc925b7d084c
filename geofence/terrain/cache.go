package terrain

import "container/list"

// entryBytes is about what the map and the list spend on an entry, so empty values are bounded too.
const entryBytes = 200

// cache drops what was used longest ago. It is not safe for concurrent use.
type cache[K comparable, V any] struct {
	limitBytes, bytes int
	entries           map[K]*list.Element
	byUse             list.List
}

type entry[K comparable, V any] struct {
	key   K
	value V
	bytes int
}

func newCache[K comparable, V any](limitBytes int) *cache[K, V] {
	return &cache[K, V]{limitBytes: limitBytes, entries: map[K]*list.Element{}}
}

func (c *cache[K, V]) get(key K) (value V, found bool) {
	element, found := c.entries[key]
	if !found {
		return value, false
	}
	c.byUse.MoveToFront(element)
	return element.Value.(entry[K, V]).value, true
}

// put keeps the old value of a key that it has already.
func (c *cache[K, V]) put(key K, value V, bytes int) {
	if _, found := c.get(key); found {
		return
	}
	c.entries[key] = c.byUse.PushFront(entry[K, V]{key, value, bytes + entryBytes})
	for c.bytes += bytes + entryBytes; c.bytes > c.limitBytes; {
		oldest := c.byUse.Remove(c.byUse.Back()).(entry[K, V])
		delete(c.entries, oldest.key)
		c.bytes -= oldest.bytes
	}
}
