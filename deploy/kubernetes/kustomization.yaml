# Madang on Kubernetes 1.31 or later. It needs a PostgreSQL of yours, and the two Secrets and two
# ConfigMaps that docs/operations.md makes. None of them has a default.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: madang

resources:
  - namespace.yaml
  - inventory.yaml
  - quest.yaml
  - room.yaml
  - redis.yaml
  - door.yaml
  - ../caddy
  - network.yaml

images:
  # Build deploy/Dockerfile, push it, and name it here.
  - name: madang
    newName: registry.example.com/madang
    newTag: "1"

patches:
  - path: patches/service.yaml
    target: { kind: Deployment|StatefulSet, labelSelector: tier=service }
  - path: patches/pod.yaml
    target: { kind: Deployment|StatefulSet }
