# Redis holds only hints, so there is one, and it saves nothing.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: redis
spec:
  # Two at once would each know only some of the nodes.
  strategy: { type: Recreate }
  selector:
    matchLabels: { app: redis }
  template:
    metadata:
      labels: { app: redis }
    spec:
      containers:
        - name: redis
          image: redis:7.2-bookworm
          command:
            - sh
            - -ec
            - |
              exec redis-server - <<END
              save ""
              requirepass $REDISCLI_AUTH
              END
          env:
            - name: REDISCLI_AUTH
              valueFrom: { secretKeyRef: { name: madang-stores, key: redis-password } }
          ports: [{ name: redis, containerPort: 6379 }]
          readinessProbe:
            exec: { command: [sh, -c, redis-cli ping | grep PONG] }
            periodSeconds: 2
          livenessProbe:
            tcpSocket: { port: redis }
          resources:
            requests: { cpu: 100m, memory: 64Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: redis
spec:
  selector: { app: redis }
  ports: [{ name: redis, port: 6379 }]
