# A site that keeps its media in a bucket of yours, behind a CDN. Create the Secret first:
#   kubectl create secret generic media-bucket \
#     --from-literal=AWS_ACCESS_KEY_ID=… --from-literal=AWS_SECRET_ACCESS_KEY=…
apiVersion: microblog.dev/v1alpha1
kind: Microblog
metadata:
  name: gallery
spec:
  publicURL: https://gallery.example.com
  media:
    external:
      endpoint: https://s3.example.com
      region: eu-west-1
      bucket: example-media
      prefix: gallery
      secretName: media-bucket
    baseURL: https://cdn.example.com
    limits:
      videoMB: 200
      videoSeconds: 300
  worker:
    mediaTimeoutSeconds: 1200
