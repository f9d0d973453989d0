# A pod takes only the connections that a policy below allows.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: closed
spec:
  podSelector: {}
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: door
spec:
  podSelector: { matchLabels: { app: door } }
  ingress:
    - ports: [{ port: 443 }, { port: 80 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: room
spec:
  podSelector: { matchLabels: { app: room } }
  ingress:
    - from: [{ podSelector: { matchLabels: { app: door } } }]
      ports: [{ port: 7400 }, { port: 7403 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: services
spec:
  podSelector: { matchLabels: { tier: service } }
  ingress:
    - from:
        - podSelector: { matchLabels: { tier: service } }
        # The studio's own game servers and tools.
        - namespaceSelector: { matchLabels: { madang-caller: "true" } }
      ports: [{ port: 7400, endPort: 7402 }]
    - from: [{ namespaceSelector: { matchLabels: { madang-monitor: "true" } } }]
      ports: [{ port: 7404 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis
spec:
  podSelector: { matchLabels: { app: redis } }
  ingress:
    - from: [{ podSelector: { matchLabels: { tier: service } } }]
      ports: [{ port: 6379 }]
