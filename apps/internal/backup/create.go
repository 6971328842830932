package backup

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"slices"
	"strings"
	"time"
)

// snapshots is how often a backup starts over because media was deleted under it. Each round
// copies only what the last one did not, so the time in which that can happen shrinks fast.
const snapshots = 3

// Create makes a backup, and then removes all but the site's newest keep. A failure to remove
// them is only a warning, since the backup is good and the next one tries again.
func (a *Archive) Create(ctx context.Context, site Site, keys []string, keep int) (Manifest, error) {
	d, err := connect(ctx, site.DatabaseURL)
	if err != nil {
		return Manifest{}, err
	}
	defer d.close(ctx)
	m := Manifest{Format: format, Name: site.Name, Postgres: d.major}
	if m.Site, err = d.identity(ctx); err != nil {
		return Manifest{}, err
	}
	pgDump, err := findClient(ctx, "pg_dump", d.major)
	if err != nil {
		return Manifest{}, err
	}
	m.PgDump = pgDump.major

	err = a.undisturbed(ctx, m.Site, func(ctx context.Context) error {
		if err := a.claimID(ctx, &m); err != nil {
			return err
		}
		a.say("Making backup %s of site %s.", m.ID, m.Site)
		if m.Keys, err = a.putBytes(ctx, m.path("jwt-keys"), []byte(strings.Join(keys, ","))); err != nil {
			return err
		}
		if err := a.capture(ctx, &m, d, site, pgDump); err != nil {
			return err
		}
		text, err := json.MarshalIndent(m, "", "  ")
		if err == nil {
			_, err = a.putBytes(ctx, m.path(manifestName), text)
		}
		return err
	})
	if err != nil {
		return Manifest{}, err
	}
	if m.Missing > 0 {
		a.say("Warning: %d files that the database names were not in the media store, and are not in the backup.", m.Missing)
	}
	if err := a.prune(ctx, m, keep); err != nil {
		a.say("Warning: removing old backups is left to the next one: %v", err)
	}
	return m, nil
}

// claimID finds a second that no other backup has, of whichever site. Like a lease, a claim is
// written before the others are looked for.
func (a *Archive) claimID(ctx context.Context, m *Manifest) error {
	for {
		m.ID = time.Now().UTC().Format(idLayout)
		claim, err := a.putBytes(ctx, m.path("claim-"+rand.Text()), []byte(m.ID))
		if err != nil {
			return err
		}
		taken := false
		for info, err := range a.store.List(ctx, "backups/") {
			if err != nil {
				return fmt.Errorf("list the backups: %w", err)
			}
			_, id, _, _ := parsePath(info.Key)
			taken = taken || id == m.ID && info.Key != claim.Path
		}
		if !taken {
			return nil
		}
		_ = a.store.Delete(ctx, claim.Path) // Retention clears one that stays.
		if err := pause(ctx, mathrand.N(time.Second)); err != nil {
			return err
		}
	}
}

// capture stores the media and the dump of one snapshot. The media go first, as only they can vanish.
func (a *Archive) capture(ctx context.Context, m *Manifest, d *database, site Site, pgDump client) error {
	earlier, err := a.list(ctx, siteFolder(m.Site))
	if err != nil {
		return err
	}
	// A site that has just been restored has none of its own, and shares its original's media.
	earlier = slices.DeleteFunc(earlier, func(e Manifest) bool { return e.Fault != nil })
	if len(earlier) > 0 {
		m.Media = earlier[max(0, slices.IndexFunc(earlier, m.sameLine))].Media
	}
	for round, done := 1, false; !done; round++ {
		err := d.inSnapshot(ctx, func(s snapshot) error {
			outdated, err := a.copyMedia(ctx, m, s, site.Media)
			if err != nil || outdated && round < snapshots {
				return err
			}
			done = true
			if m.Accounts, err = s.then.CountAccounts(ctx); err != nil {
				return fmt.Errorf("count the accounts: %w", err)
			}
			return d.dump(ctx, pgDump, s, func(dump io.Reader) error { return a.putDump(ctx, m, dump) })
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *Archive) putDump(ctx context.Context, m *Manifest, dump io.Reader) error {
	for rest := bufio.NewReader(dump); ; {
		if _, err := rest.Peek(1); err == io.EOF {
			return nil
		}
		part, err := a.put(ctx, m.path(fmt.Sprintf("database.%04d", len(m.Database))), io.LimitReader(rest, a.dumpPart), -1)
		if err != nil {
			return err
		}
		m.Database = append(m.Database, part)
		m.Bytes += part.Size
	}
}
