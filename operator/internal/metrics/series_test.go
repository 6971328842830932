package metrics_test

import (
	"fmt"
	"maps"
)

// series maps series to their values, one a minute, in promtool's notation.
type series map[string]string

const (
	always = "1x30"
	ours   = `namespace="social",site="demo"`
)

func condition(name, status, reason string) string {
	return fmt.Sprintf(`microblog_site_condition{%s,type=%q,status=%q,reason=%q}`, ours, name, status, reason)
}

// degraded is a fault as the operator reports it: on its part, and on the site.
func degraded(part, status, reason string) series {
	return series{condition(part, status, reason): always, condition("Degraded", "True", reason): always}
}

func volume(namespace, claim string, percentFree int) series {
	labels := fmt.Sprintf("{namespace=%q,persistentvolumeclaim=%q}", namespace, claim)
	return series{"kubelet_volume_stats_available_bytes" + labels: fmt.Sprint(percentFree, "x30"), "kubelet_volume_stats_capacity_bytes" + labels: "100x30"}
}

func requests(percentFailing int) series {
	name := "microblog_http_request_duration_seconds_count{" + ours
	return series{name + `,status="503"}`: fmt.Sprintf("0+%dx30", percentFailing), name + `,status="404"}`: fmt.Sprintf("0+%dx30", 100-percentFailing)}
}

func workload(name, labels, values string) series {
	return series{fmt.Sprintf("microblog_%s{%s,%s}", name, ours, labels): values}
}

func both(a, b series) series {
	maps.Copy(a, b)
	return a
}

func perMinute(n any) string { return fmt.Sprintf("0+%vx30", n) }

func shedding(percent float64) series {
	return both(requests(2), workload("http_shed_requests_total", `pod="a"`, perMinute(percent)))
}

func fanOuts(percentLate int) series {
	bucket := func(le string, n int) series {
		return workload("fanout_lag_seconds_bucket", fmt.Sprintf(`mode="pushed",le=%q`, le), perMinute(n))
	}
	return both(bucket("60", 100-percentLate), both(bucket("120", 100), bucket("+Inf", 100)))
}

func jobs(failed, done int) series {
	const name = "job_duration_seconds_count"
	return both(workload(name, `result="failed"`, perMinute(failed)), workload(name, `result="done"`, perMinute(done)))
}
