package controller

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/microblog-platform/microblog/operator/internal/render"
)

// convergeMedia never stops the pass, because a site works without media.
func (p *pass) convergeMedia(ctx context.Context) part {
	if p.site.Spec.Media.External != nil {
		return p.useBucket(ctx)
	}
	site := p.site
	claim, server := site.MediaClaim(), site.MediaStatefulSet()
	// The StatefulSet is made after the claim, so it shows that there has been one.
	used, err := p.read(ctx, client.ObjectKeyFromObject(server), &appsv1.StatefulSet{})
	if err != nil {
		p.note(fmt.Errorf("read StatefulSet %s: %w", server.Name, err))
		return part{}
	}
	err = p.applyClaim(ctx, claim, keeping{
		what: "the media", used: used, rescue: "copy the files", startEmpty: "delete StatefulSet " + server.Name,
	})
	if claim.UID == "" {
		return part{}.because("NoClaim", err.Error())
	}
	p.note(err)
	p.note(p.apply(ctx, site.MediaNetworkPolicy()))
	p.note(p.apply(ctx, site.MediaService()))
	p.note(p.apply(ctx, server))
	return p.observeStatefulSet(ctx, render.Media, server)
}

// useBucket removes a SeaweedFS that the site ran before, but not its claim.
func (p *pass) useBucket(ctx context.Context) part {
	p.note(p.remove(ctx, render.Media, &appsv1.StatefulSet{}))
	p.note(p.remove(ctx, render.Media, &corev1.Service{}))
	p.note(p.remove(ctx, render.Media, &networkingv1.NetworkPolicy{}))

	if err := p.site.CheckBucketKeys(); err != nil {
		return part{}.because("NoCredentials", err.Error())
	}
	bucket := p.site.Spec.Media.External
	return part{
		up: true, settled: true, reason: "External",
		message: fmt.Sprintf("Media is kept in the bucket %s at %s, which the operator does not contact.", bucket.Bucket, bucket.Endpoint),
	}
}
