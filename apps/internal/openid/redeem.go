package openid

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// ErrBadCode means that a code is wrong, expired or used, or belongs to another request.
var ErrBadCode = errors.New("the provider's code is not valid")

// Person is who signed on, in the provider's words.
type Person struct {
	Subject, Email, Name, Username string
	EmailVerified                  bool
	AuthenticatedAt                time.Time // long ago, if the provider does not say
}

type claims struct {
	Email         string  `json:"email"`
	EmailVerified any     `json:"email_verified"` // some providers send a string
	Name          string  `json:"name"`
	Username      string  `json:"preferred_username"`
	AuthTime      float64 `json:"auth_time"`
}

// Redeem trades the code that a request led to. Its error is [ErrBadCode] or a fault.
func (p *Provider) Redeem(ctx context.Context, r Request, code string) (Person, error) {
	ctx, cancel := context.WithTimeout(oidc.ClientContext(ctx, p.http), redeemTimeout)
	defer cancel()
	d, err := p.discover(ctx)
	if err != nil {
		return Person{}, p.unavailable(ctx, err)
	}
	tokens, err := d.client.Exchange(ctx, code, oauth2.VerifierOption(r.Verifier))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		if refusal.ErrorCode == "invalid_grant" {
			return Person{}, ErrBadCode
		}
		err = fmt.Errorf("status %d %s", refusal.Response.StatusCode, refusal.ErrorCode)
	}
	if err != nil {
		return Person{}, p.unavailable(ctx, fmt.Errorf("redeem code: %w", err), code)
	}
	signed, _ := tokens.Extra("id_token").(string)
	person, err := d.identify(ctx, signed, r.Nonce, tokens)
	if err != nil && !errors.Is(err, ErrBadCode) {
		return Person{}, p.unavailable(ctx, err, signed, tokens.AccessToken)
	}
	return person, err
}

func (d *discovery) identify(ctx context.Context, signed, nonce string, tokens *oauth2.Token) (Person, error) {
	token, err := d.Verifier(&oidc.Config{ClientID: d.client.ClientID}).Verify(ctx, signed)
	if err != nil {
		return Person{}, fmt.Errorf("verify ID token: %w", err)
	}
	if token.Nonce != nonce {
		return Person{}, ErrBadCode
	}
	if token.Subject == "" {
		return Person{}, errors.New("the ID token names no subject")
	}
	var c claims
	if err := token.Claims(&c); err != nil {
		return Person{}, fmt.Errorf("read ID token: %w", err)
	}
	if c.Email == "" && d.UserInfoEndpoint() != "" {
		more, err := d.userInfo(ctx, token.Subject, tokens)
		if err != nil {
			return Person{}, fmt.Errorf("get userinfo: %w", err)
		}
		c.Email, c.EmailVerified = more.Email, more.EmailVerified
		c.Name, c.Username = cmp.Or(c.Name, more.Name), cmp.Or(c.Username, more.Username)
	}
	return Person{
		Subject: token.Subject, Email: strings.TrimSpace(c.Email), Name: c.Name, Username: c.Username,
		EmailVerified:   c.EmailVerified == true || c.EmailVerified == "true",
		AuthenticatedAt: time.Unix(int64(c.AuthTime), 0),
	}, nil
}

func (d *discovery) userInfo(ctx context.Context, subject string, tokens *oauth2.Token) (c claims, err error) {
	info, err := d.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err != nil {
		return claims{}, err
	}
	if info.Subject != subject {
		return claims{}, errors.New("it is about another subject than the ID token")
	}
	err = info.Claims(&c)
	return c, err
}
