package config

import (
	"cmp"
	"net/url"
)

// completeURLs needs URLs that have been validated.
func (c *Config) completeURLs() {
	c.DatabaseURL = withLogin(c.DatabaseURL, c.DatabaseUser, c.DatabasePassword)
	c.RedisURL = withCA(withLogin(c.RedisURL, c.RedisUser, c.RedisPassword), c.RedisCAFile)
	c.RedisCacheURL = withCA(withLogin(c.RedisCacheURL, c.RedisCacheUser, c.RedisCachePassword), c.RedisCAFile)
}

func withLogin(address, user, password string) string {
	if address == "" || user+password == "" {
		return address
	}
	u, _ := url.Parse(address)
	inURL, _ := u.User.Password()
	u.User = url.UserPassword(cmp.Or(user, u.User.Username()), cmp.Or(password, inURL))
	return u.String()
}

func withCA(address, file string) string {
	u, _ := url.Parse(address)
	if file == "" || u.Scheme != "rediss" {
		return address
	}
	query := u.Query()
	query.Set("ca_file", file)
	u.RawQuery = query.Encode()
	return u.String()
}
