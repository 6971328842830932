apiVersion: microblog.dev/v1alpha1
kind: Microblog
metadata:
  name: demo
spec: {}
