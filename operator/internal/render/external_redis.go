package render

import (
	"cmp"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var redisScheme = regexp.MustCompile(`^rediss?(\+sentinel|\+cluster)?$`)

// CheckRedis says why the Secrets of an external Redis cannot be used. It quotes no value.
func (s Site) CheckRedis() error {
	external := s.Spec.Redis.External
	if external == nil {
		return nil
	}
	queues := secretCheck{s, fieldRedis + ".secretName", external.SecretName}
	scheme, _, _ := strings.Cut(strings.ToLower(s.value(secretKey{queues.name, "url"})), ":")
	err := cmp.Or(
		queues.must(!strings.HasSuffix(scheme, "+cluster"), "url",
			"name one server or Sentinel, since the queues cannot be in a cluster; a cluster's Secret goes in "+fieldRedis+".cacheSecretName"),
		queues.redis(),
	)
	if external.CacheSecretName != "" {
		err = cmp.Or(err, secretCheck{s, fieldRedis + ".cacheSecretName", external.CacheSecretName}.redis())
	}
	return cmp.Or(err, s.checkCA(fieldRedis, external.CA))
}

func (c secretCheck) redis() error {
	if err := cmp.Or(c.has("url", "host"), c.login()); err != nil {
		return err
	}
	address := c.site.value(secretKey{c.name, "url"})
	if address == "" {
		return c.address()
	}
	u, err := url.Parse(address)
	if err == nil {
		_, err = url.ParseQuery(u.RawQuery)
	}
	// An unescaped password can pass for a host, a path and a fragment.
	if err != nil || !redisScheme.MatchString(u.Scheme) || u.Hostname() == "" || u.Fragment != "" || strings.Trim(u.Path, "/0123456789") != "" {
		return c.must(false, "url", "be like redis://HOST:6379/0, redis+sentinel://HOST:26379/0?master_name=NAME or redis+cluster://HOST:6379, "+
			"with rediss for TLS; a password with special characters goes under the key password")
	}
	switch {
	case c.site.redisTLS() && !strings.HasPrefix(u.Scheme, "rediss"):
		return c.must(false, "url", "start with rediss"+strings.TrimPrefix(u.Scheme, "redis")+"://, since tls or ca is set")
	case strings.HasSuffix(u.Scheme, "+sentinel"):
		return cmp.Or(
			c.redisGroup(u, "addr", "server_name", "master_name", "sentinel_username", "sentinel_password"),
			c.must(u.Query().Get("master_name") != "", "url", "have master_name=NAME, the name by which the Sentinels know the primary"),
			c.must(u.Query().Has("sentinel_password") || !u.Query().Has("sentinel_username"), "url", "have a sentinel_password for its sentinel_username"),
		)
	case strings.HasSuffix(u.Scheme, "+cluster"):
		return cmp.Or(c.redisGroup(u, "addr", "server_name"), c.must(strings.Trim(u.Path, "/0") == "", "url", "name no database but 0, since it is a cluster's"))
	}
	return nil
}

// redisGroup checks a URL that leads to several servers, as the workloads will.
func (c secretCheck) redisGroup(u *url.URL, parameters ...string) error {
	malformed := func(addr string) bool {
		host, port, _ := net.SplitHostPort(addr)
		return host == "" || port == ""
	}
	err := c.must(!strings.Contains(u.Host, ",") && !slices.ContainsFunc(u.Query()["addr"], malformed), "url", "have one host, and each further one as addr=HOST:PORT")
	for name := range u.Query() {
		err = cmp.Or(err, c.must(slices.Contains(parameters, name), "url", "have no parameters but "+strings.Join(parameters, ", ")))
	}
	return err
}
