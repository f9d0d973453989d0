# Hands the Caddyfile to ../kubernetes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: caddyfile
    files: [Caddyfile]
