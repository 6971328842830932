package render

import corev1 "k8s.io/api/core/v1"

// tracesEnv is empty until the Secret is there, because a reference to it would keep pods from starting.
func (s Site) tracesEnv() []corev1.EnvVar {
	traces := s.Spec.Monitoring.Traces
	if traces == nil {
		return nil
	}
	env := []corev1.EnvVar{setting("TRACES_URL", traces.URL), setting("TRACES_PERCENT", traces.Percent)}
	if ref := traces.HeadersSecret; ref != nil {
		if !s.Met(s.tracesNeeds()[0]) {
			return nil
		}
		env = append(env, fromSecret("OTEL_EXPORTER_OTLP_HEADERS", ref.Name, ref.Key))
	}
	return env
}

func (s Site) tracesNeeds() []Need {
	traces := s.Spec.Monitoring.Traces
	if traces == nil || traces.HeadersSecret == nil {
		return nil
	}
	return []Need{needOf("spec.monitoring.traces.headersSecret", *traces.HeadersSecret, false)}
}
