# A StatefulSet, since each node needs a name that lasts. ../caddy/Caddyfile has a line for each.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: room
  labels: { tier: service }
spec:
  replicas: 2
  ordinals: { start: 1 }
  serviceName: room-nodes
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app: room }
  template:
    metadata:
      labels: { app: room }
    spec:
      # Rounds in play get 150 s to end. The rest is for storing and paying their results.
      terminationGracePeriodSeconds: 180
      containers:
        - name: madang
          args: [serve, room]
          env:
            - name: POD
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
            - name: DOMAIN
              valueFrom: { configMapKeyRef: { name: madang-settings, key: DOMAIN } }
            - { name: MADANG_PUBLIC_ADDRESS, value: "$(POD).$(DOMAIN):443" }
            - { name: MADANG_PUBLIC_URL, value: "wss://$(POD).$(DOMAIN)/play" }
            # For the console. What comes through Caddy is treated as under `players`.
            - { name: MADANG_GATEWAY, value: all }
          ports:
            - { name: grpc, containerPort: 7400 }
            - { name: http, containerPort: 7403 }
          resources:
            # One thread runs the rooms. A limit on CPU would only make its ticks late.
            requests: { cpu: "1", memory: 512Mi }
            limits: { memory: 2Gi }
---
# Names each node, even while it drains: a player may have to reconnect to a round there.
apiVersion: v1
kind: Service
metadata:
  name: room-nodes
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: room }
  ports:
    - { name: grpc, port: 7400 }
    - { name: http, port: 7403 }
---
# Any node that is ready, for a player's first contact.
apiVersion: v1
kind: Service
metadata:
  name: room
spec:
  selector: { app: room }
  ports:
    - { name: grpc, port: 7400 }
    - { name: http, port: 7403 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: room
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: room }
