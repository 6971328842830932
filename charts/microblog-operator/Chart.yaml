apiVersion: v2
name: microblog-operator
description: Runs a whole microblogging site for each Microblog resource.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
