package timeline

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/microblog-platform/microblog/apps/internal/cache"
	"github.com/microblog-platform/microblog/apps/internal/snowflake"
)

const (
	// windowTTL is not extended by reads, which bounds the life of any mistake.
	windowTTL = 24 * time.Hour
	// buildTTL is how long a rebuild that died keeps its user on the slower path.
	buildTTL = 10 * time.Second
)

// Windows caches the newest part of each active user's home, as a sorted set of post ids.
//
// A set's lowest member is its floor: it holds every pushed post from there up, with no gap.
// Id zero as the floor means that it reaches back to the first post. Trimming raises the floor.
type Windows struct {
	cache  *cache.Client
	length int
}

// NewWindows keeps up to length posts for each user.
func NewWindows(c *cache.Client, length int) *Windows { return &Windows{c, length} }

// window is the part of a set that one scan needs.
type window struct {
	header    header
	valid     bool // it exists, and was built on this very server
	ids       []snowflake.ID
	exhausted bool // no pushed post is older than ids
}

func windowKey(user snowflake.ID) string { return "home:" + user.String() }

func (ws *Windows) read(ctx context.Context, user, before snowflake.ID, n int32) (window, error) {
	key, tx := windowKey(user), ws.cache.TxPipeline()
	top := tx.ZRange(ctx, key, -1, -1)
	members := tx.ZRangeArgs(ctx, redis.ZRangeArgs{
		Key: key, ByLex: true, Rev: true, Start: appendID([]byte("("), before), Stop: "-", Count: int64(n),
	})
	if _, err := tx.Exec(ctx); err != nil || len(top.Val()) == 0 {
		return window{}, err
	}
	h, ok := decodeHeader(top.Val()[0])
	if !ok || h.server != serverOf(ws.cache.RunID()) {
		return window{}, nil
	}
	w := window{header: h, valid: true}
	for _, member := range members.Val() {
		if id := decodeID(member); id != 0 {
			w.ids = append(w.ids, id)
		} else {
			w.exhausted = true
		}
	}
	return w, nil
}

// open replaces a user's window with an empty one that takes pushes but cannot yet be read.
func (ws *Windows) open(ctx context.Context, user snowflake.ID) (header, error) {
	h := header{building: true, token: rand.Uint64(), server: serverOf(ws.cache.RunID())}
	key, tx := windowKey(user), ws.cache.TxPipeline()
	tx.Del(ctx, key)
	tx.ZAdd(ctx, key, redis.Z{Member: appendID(nil, 0)}, redis.Z{Member: h.encode()})
	tx.Expire(ctx, key, buildTTL)
	_, err := tx.Exec(ctx)
	return h, err
}

// Lua compares strings by locale, so the scripts leave every comparison of ids to Redis.
var (
	// ARGV: old header, new header, length, TTL, the build's floor, then its ids.
	fillScript = redis.NewScript(`
		local key = KEYS[1]
		if redis.call('ZREM', key, ARGV[1]) == 0 then return 0 end
		local floor = redis.call('ZRANGE', key, 0, 0)[1]
		local members = {0, ARGV[2]}
		for i = 5, #ARGV do
			members[#members + 1] = 0
			members[#members + 1] = ARGV[i]
		end
		redis.call('ZADD', key, unpack(members))
		redis.call('ZREMRANGEBYLEX', key, '-', '(' .. floor)
		redis.call('ZREMRANGEBYLEX', key, '-', '(' .. ARGV[5])
		redis.call('ZREMRANGEBYRANK', key, 0, -ARGV[3] - 2)
		return redis.call('EXPIRE', key, ARGV[4])`)

	// ARGV: old header, new header.
	relabelScript = redis.NewScript(`
		if redis.call('ZREM', KEYS[1], ARGV[1]) == 0 then return 0 end
		return redis.call('ZADD', KEYS[1], 0, ARGV[2])`)

	// ARGV: id, length. A post below the floor would leave a gap above it, and is taken out again.
	pushScript = redis.NewScript(`
		local id, most = ARGV[1], ARGV[2] + 1
		for _, key in ipairs(KEYS) do
			local size = redis.call('ZCARD', key)
			if size > 0 and redis.call('ZADD', key, 0, id) == 1 then
				if size >= most then
					redis.call('ZPOPMIN', key, size - most + 1)
				elseif redis.call('ZRANK', key, id) == 0 then
					redis.call('ZREM', key, id)
				end
			end
		end
		return 0`)
)

// fill merges a rebuild's ids, newest first, into the window that it opened, if that is still there.
func (ws *Windows) fill(ctx context.Context, user snowflake.ID, draft, final header, ids []snowflake.ID, exhausted bool) error {
	var floor snowflake.ID
	if !exhausted {
		floor = ids[len(ids)-1]
	}
	args := []any{draft.encode(), final.encode(), ws.length, int(windowTTL.Seconds()), appendID(nil, floor)}
	for _, id := range ids {
		args = append(args, appendID(nil, id))
	}
	return fillScript.Run(ctx, ws.cache, []string{windowKey(user)}, args...).Err()
}

// relabel swaps a window's header, unless someone else has.
func (ws *Windows) relabel(ctx context.Context, user snowflake.ID, old, fresh header) error {
	return relabelScript.Run(ctx, ws.cache, []string{windowKey(user)}, old.encode(), fresh.encode()).Err()
}

// push adds a post to those of the users' windows that exist.
func (ws *Windows) push(ctx context.Context, users []snowflake.ID, post snowflake.ID) error {
	keys := make([]string, len(users))
	for i, user := range users {
		keys[i] = windowKey(user)
	}
	return pushScript.Run(ctx, ws.cache, keys, appendID(nil, post), ws.length).Err()
}
