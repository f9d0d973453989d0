apiVersion: apps/v1
kind: Deployment
metadata:
  name: inventory
  labels: { tier: service }
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app: inventory }
  template:
    metadata:
      labels: { app: inventory }
    spec:
      terminationGracePeriodSeconds: 30
      containers:
        - name: madang
          args: [serve, inventory]
          ports: [{ name: grpc, containerPort: 7402 }]
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            # gRPC alone may take 1 GiB before it cancels calls.
            limits: { memory: 2Gi }
---
# Headless, so that a caller spreads its calls over all the replicas. It skips the unready itself.
apiVersion: v1
kind: Service
metadata:
  name: inventory
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: inventory }
  ports: [{ name: grpc, port: 7402 }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: inventory
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: inventory }
