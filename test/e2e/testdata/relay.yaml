# A pod that outlasts a site's rollouts, and passes all that it gets to the site's Service with no retry.
apiVersion: v1
kind: ConfigMap
metadata: {name: relay}
data:
  routes.yaml: |
    http:
      routers:
        site: {rule: "PathPrefix(`/`)", service: site}
      services:
        site: {loadBalancer: {servers: [{url: "http://$SERVICE"}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: relay, labels: {app: relay}}
spec:
  automountServiceAccountToken: false
  enableServiceLinks: false
  terminationGracePeriodSeconds: 1
  securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
  volumes: [{name: routes, configMap: {name: relay}}]
  containers:
    - name: relay
      image: "$IMAGE"
      command:
        - traefik
        - --entrypoints.web.address=:8000
        - --providers.file.filename=/routes/routes.yaml
        - --global.checknewversion=false
        - --global.sendanonymoususage=false
      volumeMounts: [{name: routes, mountPath: /routes}]
      readinessProbe: {httpGet: {path: /health, port: 8000}, periodSeconds: 2, timeoutSeconds: 5}
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
